/** The Flink job as a contender. It runs from a class path of its own, for its Kafka client. */
@NullMarked
package dev.tachline.bench.flink;

import org.jspecify.annotations.NullMarked;
