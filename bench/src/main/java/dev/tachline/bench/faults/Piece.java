package dev.tachline.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * One thing to send.
 *
 * @param event null for poison, which has only its bytes
 * @param bytes null for a Kafka record with no value
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Piece(String key, @Nullable ObjectNode event, byte @Nullable [] bytes) {
  static Piece of(ObjectNode event) {
    return new Piece(event.path("request_id").asText(), event, event.toString().getBytes(UTF_8));
  }

  boolean isEnd() {
    return event != null && event.path("type").asText().equals("end");
  }
}
