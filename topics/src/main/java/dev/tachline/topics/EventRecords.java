package dev.tachline.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Mark;
import dev.tachline.schemas.EventHeaders;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a record of the events topic. */
public final class EventRecords {
  private static final byte[] EMPTY = {};

  private EventRecords() {}

  public static Delivery delivery(
      int partition, long offset, long appendMillis, byte @Nullable [] value, Headers headers) {
    Header schemaId = headers.lastHeader(EventHeaders.SCHEMA_ID);
    return new Delivery(
        partition,
        offset,
        appendMillis * 1000,
        value == null ? EMPTY : value,
        schemaId == null ? null : schemaId.value());
  }

  /** Null unless a gateway marked the record as rejected. */
  public static @Nullable Mark mark(Headers headers) {
    String fault = text(headers, EventHeaders.FAULT);
    return fault == null
        ? null
        : new Mark(
            fault,
            text(headers, EventHeaders.REASON),
            text(headers, EventHeaders.ORIGIN),
            text(headers, EventHeaders.SIZE));
  }

  private static @Nullable String text(Headers headers, String name) {
    Header header = headers.lastHeader(name);
    return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
  }
}
