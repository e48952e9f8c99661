/** How fast each database takes the pipeline's output, and answers the dashboard. */
@NullMarked
package dev.tachline.bench.sinks;

import org.jspecify.annotations.NullMarked;
