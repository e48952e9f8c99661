/** Starts the job: on a cluster under {@code flink run}, or in this process. */
@NullMarked
package dev.tachline.flink.run;

import org.jspecify.annotations.NullMarked;
