/** How cost, memory and delay hold up as traffic, state and files grow. */
@NullMarked
package dev.tachline.bench.scale;

import org.jspecify.annotations.NullMarked;
