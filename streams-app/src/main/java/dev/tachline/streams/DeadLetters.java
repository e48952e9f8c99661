package dev.tachline.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.schemas.EventHeaders;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Makes the dead letters of one events topic. */
record DeadLetters(String topic) {

  DeadLetter of(Delivery delivery, Fault fault, String reason, @Nullable String requestId) {
    return letter(delivery, fault, reason, null, requestId, delivery.value().length);
  }

  /** The letter for input that a gateway marked as rejected; null if it is not marked. */
  @Nullable DeadLetter markedIn(Headers headers, Delivery delivery) {
    String fault = text(headers, EventHeaders.FAULT);
    if (fault == null) {
      return null;
    }
    String size = text(headers, EventHeaders.SIZE);
    return letter(
        delivery,
        Fault.fromKey(fault).orElse(Fault.INVALID),
        requireNonNullElse(text(headers, EventHeaders.REASON), "The gateway gave no reason."),
        text(headers, EventHeaders.ORIGIN),
        null,
        size != null && size.matches("[0-9]{1,18}")
            ? Long.parseLong(size)
            : delivery.value().length);
  }

  /** The notice that the {@code records} before {@code next} were deleted unread. */
  DeadLetter expired(Delivery next, long firstOffset, long records) {
    String reason =
        "Kafka deleted "
            + records
            + " records of "
            + topic
            + " partition "
            + next.partition()
            + ", from offset "
            + firstOffset
            + ", before they were read. Their requests are missing from every total and bill. Send them again, and raise the topic's retention.";
    return of(
        new Delivery(next.partition(), firstOffset, next.appendMicros(), new byte[0], null),
        Fault.EXPIRED,
        reason,
        null);
  }

  private DeadLetter letter(
      Delivery delivery,
      Fault fault,
      String reason,
      @Nullable String origin,
      @Nullable String requestId,
      long size) {
    String id =
        "d"
            + delivery.partition()
            + "-"
            + delivery.appendMicros() / 1_000_000
            + "-"
            + delivery.offset();
    return new DeadLetter(
        id,
        fault,
        reason,
        delivery.appendMicros(),
        topic,
        delivery.partition(),
        delivery.offset(),
        origin,
        requestId,
        delivery.value(),
        size);
  }

  private static @Nullable String text(Headers headers, String name) {
    Header header = headers.lastHeader(name);
    return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
  }
}
