/**
 * Reports a JVM server's or gateway's LLM requests to Tachline. Begin with {@link
 * dev.tachline.emitter.Emitter}.
 */
@NullMarked
package dev.tachline.emitter;

import org.jspecify.annotations.NullMarked;
