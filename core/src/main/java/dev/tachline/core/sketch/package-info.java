/** Mergeable latency distributions. */
@NullMarked
package dev.tachline.core.sketch;

import org.jspecify.annotations.NullMarked;
