/** The {@code send} command, which feeds files to a running pipeline. */
@NullMarked
package dev.tachline.app.send;

import org.jspecify.annotations.NullMarked;
