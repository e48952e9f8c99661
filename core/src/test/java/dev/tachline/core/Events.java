package dev.tachline.core;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;

/** Events of one request, with times in milliseconds after its arrival. */
public record Events(String id) {
  public static final long ARRIVAL = Micros.of(Instant.parse("2026-03-02T10:00:00Z"));

  public static long at(long millis) {
    return ARRIVAL + millis * 1000;
  }

  public static long[] micros(long... millis) {
    return Arrays.stream(millis).map(value -> value * 1000).toArray();
  }

  public Event.Start start() {
    return start("acme");
  }

  public Event.Start start(String tenant) {
    return new Event.Start(id, ARRIVAL, Attribution.of("llama", tenant), 100L, Map.of());
  }

  public Event.Tokens tokens(int index, long millis, long... gapsMillis) {
    return new Event.Tokens(id, at(millis), index, micros(gapsMillis), null);
  }

  public Event.End end(long millis, int chunks) {
    return end(millis, chunks, Outcome.of(Status.OK, StatedTokens.of(null, (long) chunks)));
  }

  public Event.End end(long millis, int chunks, Outcome outcome) {
    return new Event.End(id, at(millis), chunks, Attribution.NONE, outcome);
  }

  public Event.Request whole(
      Long ttftMicros, Long e2eMicros, long[] gapsMicros, Status status, long output) {
    return new Event.Request(
        id,
        ARRIVAL,
        ttftMicros,
        e2eMicros,
        gapsMicros,
        null,
        Attribution.of("llama", "acme"),
        Outcome.of(status, StatedTokens.of(100L, output)));
  }
}
