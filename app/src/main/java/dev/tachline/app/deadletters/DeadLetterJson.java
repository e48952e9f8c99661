package dev.tachline.app.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Reply;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.query.DeadLetterSearch;
import org.jspecify.annotations.Nullable;

/** Dead letters as JSON. */
final class DeadLetterJson {
  private static final int PREVIEW_BYTES = 200;

  private DeadLetterJson() {}

  static ObjectNode of(DeadLetterSearch.Stored stored) {
    DeadLetter letter = stored.letter();
    byte[] payload = letter.payload();
    return Reply.object()
        .put("id", letter.id())
        .put("fault", letter.fault().key())
        .put("reason", letter.reason())
        .put("received", time(letter.receivedMicros()))
        .put("replayed", time(stored.replayedMicros()))
        .put("request_id", letter.requestId())
        .put("origin", letter.origin())
        .put("topic", letter.topic())
        .put("partition", letter.partition())
        .put("offset", letter.offset())
        .put("payload_bytes", letter.payloadBytes())
        .put("truncated", letter.payloadBytes() > payload.length)
        .put("preview", new String(payload, 0, Math.min(payload.length, PREVIEW_BYTES), UTF_8));
  }

  static ObjectNode of(DeadLetterSearch.Reason reason) {
    return Reply.object()
        .put("fault", reason.fault().key())
        .put("reason", reason.example())
        .put("letters", reason.letters())
        .put("replayed", reason.replayed())
        .put("first", time(reason.firstMicros()))
        .put("last", time(reason.lastMicros()));
  }

  static ObjectNode of(Replay.Outcome outcome) {
    Hindrance hindrance = outcome.hindrance();
    return Reply.object()
        .put("id", outcome.id())
        .put("outcome", hindrance == null ? "replayed" : hindrance.key())
        .put("explanation", outcome.explanation());
  }

  private static @Nullable String time(@Nullable Long micros) {
    return micros == null ? null : Micros.toInstant(micros).toString();
  }
}
