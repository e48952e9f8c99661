/** The {@code topics} command. */
@NullMarked
package dev.tachline.app.topics;

import org.jspecify.annotations.NullMarked;
