/** Append-only windows of latency and usage, and the buffers that fill them. */
@NullMarked
package dev.tachline.core.window;

import org.jspecify.annotations.NullMarked;
