/** The SQL store, its queries, and the consumer that fills it from the output topics. */
@NullMarked
package dev.tachline.sinks;

import org.jspecify.annotations.NullMarked;
