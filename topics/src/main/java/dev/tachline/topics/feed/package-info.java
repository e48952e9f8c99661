/** Feeds joins that do not read the events topic: Flink's, and those that reprocess. */
@NullMarked
package dev.tachline.topics.feed;

import org.jspecify.annotations.NullMarked;
