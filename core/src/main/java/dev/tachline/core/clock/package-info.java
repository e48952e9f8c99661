/** The pipeline's clock, which is read from the log and never from events or the wall. */
@NullMarked
package dev.tachline.core.clock;

import org.jspecify.annotations.NullMarked;
