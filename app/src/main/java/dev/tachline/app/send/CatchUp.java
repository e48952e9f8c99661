package dev.tachline.app.send;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;

/**
 * Waits until a pipeline has stored what it was just sent, so that a query that follows sees it.
 */
final class CatchUp {
  private static final Duration POLL = Duration.ofMillis(100);

  /** The sink reads its topics side by side, and measures its lag once a second. */
  private static final Duration MARGIN = Duration.ofSeconds(1);

  /** What a busy sink always has in hand. */
  private static final int STEADY_LAG_RECORDS = 50;

  private CatchUp() {}

  /** Reads the pipeline's status; a missing node if it has none to give. */
  interface Status {
    JsonNode read() throws InterruptedException;
  }

  /** False if the pipeline is known to be behind still. One that does not say is not waited for. */
  static boolean await(Status status, Duration limit) throws InterruptedException {
    long started = System.nanoTime();
    Instant target = null;
    do {
      JsonNode now = status.read();
      if (!now.has("pipeline_clock")) {
        return true;
      }
      // Null until a new pipeline's first heartbeat has come through.
      if (now.path("pipeline_clock").isTextual()) {
        Instant clock;
        try {
          clock = Instant.parse(now.path("pipeline_clock").asText());
        } catch (DateTimeParseException e) {
          return true;
        }
        // The server's present, since this machine's clock may differ.
        Instant present =
            clock.plusMillis((long) (1000 * now.path("freshness_seconds").asDouble()));
        target = requireNonNullElse(target, present.plus(MARGIN));
        if (clock.isAfter(target) && now.at("/lag/sink_records").asLong() <= STEADY_LAG_RECORDS) {
          return true;
        }
      }
      Thread.sleep(POLL.toMillis());
    } while (System.nanoTime() - started < limit.toNanos());
    return false;
  }
}
