/** Reads LLM servers' requests and replies: bytes in, timings and counts out, with no sockets. */
@NullMarked
package dev.tachline.gateway.dialect;

import org.jspecify.annotations.NullMarked;
