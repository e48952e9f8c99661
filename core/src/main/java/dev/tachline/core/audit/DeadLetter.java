package dev.tachline.core.audit;

import dev.tachline.core.event.Fault;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Input that was rejected, kept with its bytes.
 *
 * @param id unique among all dead letters
 * @param reason the cause, naming the field and value
 * @param receivedMicros when the events topic took the input
 * @param origin where a gateway read it, such as a file and line; null if it came by Kafka
 * @param payload what was sent, cut to {@link #MAX_PAYLOAD_BYTES}
 * @param payloadBytes the size before any cut
 */
@SuppressWarnings("ArrayRecordComponent") // The payload is opaque bytes, and is never compared.
public record DeadLetter(
    String id,
    Fault fault,
    String reason,
    long receivedMicros,
    String topic,
    int partition,
    long offset,
    @Nullable String origin,
    @Nullable String requestId,
    byte[] payload,
    long payloadBytes) {

  /** Keeps a dead letter well inside Kafka's default record size. */
  public static final int MAX_PAYLOAD_BYTES = 512 * 1024;

  private static final int MAX_TEXT_CHARACTERS = 2000;

  public DeadLetter {
    payload =
        payload.length > MAX_PAYLOAD_BYTES ? Arrays.copyOf(payload, MAX_PAYLOAD_BYTES) : payload;
    reason = cut(reason);
    origin = origin == null ? null : cut(origin);
  }

  private static String cut(String text) {
    return text.length() > MAX_TEXT_CHARACTERS ? text.substring(0, MAX_TEXT_CHARACTERS) : text;
  }
}
