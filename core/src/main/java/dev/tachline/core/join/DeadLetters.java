package dev.tachline.core.join;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import org.jspecify.annotations.Nullable;

/** Makes the dead letters of one events topic. */
record DeadLetters(String topic) {

  DeadLetter of(Delivery delivery, Fault fault, String reason, @Nullable String requestId) {
    return letter(delivery, fault, reason, null, requestId, delivery.value().length);
  }

  /** The letter for input that a gateway marked as rejected. */
  DeadLetter marked(Mark mark, Delivery delivery) {
    String size = mark.size();
    return letter(
        delivery,
        Fault.fromKey(mark.fault()).orElse(Fault.INVALID),
        requireNonNullElse(mark.reason(), "The gateway gave no reason."),
        mark.origin(),
        null,
        size != null && size.matches("[0-9]{1,18}")
            ? Long.parseLong(size)
            : delivery.value().length);
  }

  /** The notice that {@code records} were deleted unread. */
  DeadLetter expired(int partition, long appendMicros, long firstOffset, long records) {
    String reason =
        "Kafka deleted "
            + records
            + " records of "
            + topic
            + " partition "
            + partition
            + ", from offset "
            + firstOffset
            + ", before they were read. Their requests are missing from every total and bill. Send them again, and raise the topic's retention.";
    return of(
        new Delivery(partition, firstOffset, appendMicros, new byte[0], null),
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
}
