package dev.tachline.app.alerts;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.util.Arrays;
import java.util.Map;

/** Events for tests of alerts. The default SLO allows a TTFT of 1 s. */
public final class Requests {
  public static final long FAST_MILLIS = 100;
  public static final long SLOW_MILLIS = 3000;

  /** A million prompt tokens, so that a request costs its input rate. */
  private static final Outcome OK =
      new Outcome(
          Status.OK,
          null,
          null,
          new StatedTokens(1_000_000L, null, null, 100L, null, null),
          null,
          false,
          true,
          Map.of());

  private Requests() {}

  public static Attribution on(String node, String tenant) {
    return new Attribution("llama", tenant, node, null, Map.of(), null, null);
  }

  public static Event whole(String id, Attribution whose, long ttftMillis, long finishMicros) {
    long e2eMicros = ttftMillis * 1000 + 1_000_000;
    return new Event.Request(
        id, finishMicros - e2eMicros, ttftMillis * 1000, e2eMicros, null, null, whose, OK);
  }

  public static Event start(String id, Attribution whose, long timeMicros) {
    return new Event.Start(id, timeMicros, whose, null, Map.of());
  }

  /** Chunks 50 ms apart, the last of them at a time. */
  public static Event tokens(String id, int index, int chunks, long lastMicros) {
    long[] gaps = new long[chunks - 1];
    Arrays.fill(gaps, 50_000);
    return new Event.Tokens(id, lastMicros - 50_000L * gaps.length, index, gaps, null);
  }

  public static Event end(String id, int chunks, long timeMicros) {
    return new Event.End(id, timeMicros, chunks, Attribution.NONE, OK);
  }
}
