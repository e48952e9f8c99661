package dev.tachline.gateway.read;

import dev.tachline.core.event.Fault;

/**
 * A piece of input that is not a valid event.
 *
 * @param line where the piece starts, from 1
 * @param bytes the piece, or as much of its beginning as a dead letter keeps
 * @param size the length of the whole piece in bytes
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are opaque, and are never compared.
public record Rejection(long line, Fault fault, String reason, byte[] bytes, long size) {}
