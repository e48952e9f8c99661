/** Where log lines go. */
@NullMarked
package dev.tachline.app.logging;

import org.jspecify.annotations.NullMarked;
