/** Tokens per CPU-second: the topology, a textbook version of it, and a bare consumer. */
@NullMarked
package dev.tachline.bench.throughput;

import org.jspecify.annotations.NullMarked;
