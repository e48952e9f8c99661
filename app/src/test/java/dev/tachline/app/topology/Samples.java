package dev.tachline.app.topology;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.util.Map;

/** Small events for one tenant, whose name is also the request's id. */
public final class Samples {
  private Samples() {}

  public static Event.Start start(String tenant, long timeMicros) {
    return new Event.Start(tenant, timeMicros, Attribution.of("model-0", tenant), 1000L, Map.of());
  }

  public static Event.Tokens chunk(String tenant, int index, long timeMicros) {
    return new Event.Tokens(tenant, timeMicros, index, new long[0], null);
  }

  public static Event.End end(String tenant, int chunks, long timeMicros) {
    return new Event.End(
        tenant,
        timeMicros,
        chunks,
        Attribution.NONE,
        Outcome.of(Status.OK, StatedTokens.of(null, (long) chunks)));
  }

  /** A whole request that takes no time. */
  public static Event.Request instant(String id, String tenant, long timeMicros) {
    return new Event.Request(
        id,
        timeMicros,
        null,
        0L,
        null,
        null,
        Attribution.of("model-0", tenant),
        Outcome.of(Status.OK, StatedTokens.of(1000L, 1L)));
  }

  public static long secondOf(long micros) {
    return micros - micros % 1_000_000;
  }
}
