/** The {@code simulate} command. */
@NullMarked
package dev.tachline.app.simulate;

import org.jspecify.annotations.NullMarked;
