/** Runs the events that Kafka still holds through the topology again, into a new prefix. */
@NullMarked
package dev.tachline.app.reprocess;

import org.jspecify.annotations.NullMarked;
