/** Benchmarks and fault runs. */
@NullMarked
package dev.tachline.bench;

import org.jspecify.annotations.NullMarked;
