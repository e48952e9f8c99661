/** What is settled before the job starts, and how its operators reach Kafka and the registry. */
@NullMarked
package dev.tachline.flink.plan;

import org.jspecify.annotations.NullMarked;
