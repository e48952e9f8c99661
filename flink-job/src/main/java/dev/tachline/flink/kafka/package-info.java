/** The job's source and sink. */
@NullMarked
package dev.tachline.flink.kafka;

import org.jspecify.annotations.NullMarked;
