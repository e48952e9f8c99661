/** Writes events, and input that was rejected, to the events topic. */
@NullMarked
package dev.tachline.gateway.publish;

import org.jspecify.annotations.NullMarked;
