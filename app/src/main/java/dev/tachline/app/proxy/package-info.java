/** The {@code proxy} command. */
@NullMarked
package dev.tachline.app.proxy;

import org.jspecify.annotations.NullMarked;
