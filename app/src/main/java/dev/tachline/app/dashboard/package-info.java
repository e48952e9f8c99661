/** The dashboard: its files, and the few routes that only it needs. */
@NullMarked
package dev.tachline.app.dashboard;

import org.jspecify.annotations.NullMarked;
