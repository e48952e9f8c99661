/** The {@code analyze} command, and the file options that it shares with {@code send}. */
@NullMarked
package dev.tachline.app.analyze;

import org.jspecify.annotations.NullMarked;
