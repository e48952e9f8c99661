/** The input that every benchmark shares: seeded traffic whose totals are known. */
@NullMarked
package dev.tachline.bench.load;

import org.jspecify.annotations.NullMarked;
