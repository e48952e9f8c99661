/** The command line's entry point. */
@NullMarked
package dev.tachline.app;

import org.jspecify.annotations.NullMarked;
