/** The {@code explain} command and its route. */
@NullMarked
package dev.tachline.app.explain;

import org.jspecify.annotations.NullMarked;
