package dev.tachline.core.join;

import org.jspecify.annotations.Nullable;

/**
 * A record of the events topic, with where and when the log took it.
 *
 * @param schemaId the header that names the value's schema, if there was one
 */
@SuppressWarnings("ArrayRecordComponent") // Opaque bytes, which are never compared.
public record Delivery(
    int partition, long offset, long appendMicros, byte[] value, byte @Nullable [] schemaId)
    implements Message {}
