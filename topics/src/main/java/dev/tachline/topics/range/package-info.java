/** Finds and reads a range of the events topic, for either engine to reprocess. */
@NullMarked
package dev.tachline.topics.range;

import org.jspecify.annotations.NullMarked;
