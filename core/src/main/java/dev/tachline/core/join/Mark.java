package dev.tachline.core.join;

import org.jspecify.annotations.Nullable;

/** What a gateway wrote on input that it rejected, as it stands in the record's headers. */
public record Mark(
    String fault, @Nullable String reason, @Nullable String origin, @Nullable String size) {}
