/** What the emitter costs a serving thread, and the size of what it sends. */
@NullMarked
package dev.tachline.bench.emitter;

import org.jspecify.annotations.NullMarked;
