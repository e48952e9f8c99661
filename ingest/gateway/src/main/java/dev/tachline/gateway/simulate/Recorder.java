package dev.tachline.gateway.simulate;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what happens to one request into events. It is given times from the start of the run. */
final class Recorder {
  private static final int BATCH_CHUNKS = 32;

  /** Where all the recorders of a run write. */
  record Outlet(Reporting reporting, long startMicros, Consumer<Event> events) {}

  private final Outlet outlet;
  private final String id;
  private final Attribution attribution;
  private final long arrivalMicros;
  private final long inputTokens;
  private long[] times = new long[BATCH_CHUNKS];
  private int[] counts = new int[BATCH_CHUNKS];
  private int held;
  private int sent;

  Recorder(
      Outlet outlet, String id, Attribution attribution, long arrivalMicros, long inputTokens) {
    this.outlet = outlet;
    this.id = id;
    this.attribution = attribution;
    this.arrivalMicros = arrivalMicros;
    this.inputTokens = inputTokens;
  }

  void start() {
    if (!isWhole()) {
      outlet
          .events()
          .accept(new Event.Start(id, dated(arrivalMicros), attribution, inputTokens, Map.of()));
    }
  }

  void chunk(long nowMicros, int tokens) {
    if (held == times.length) {
      times = Arrays.copyOf(times, 2 * held);
      counts = Arrays.copyOf(counts, 2 * held);
    }
    times[held] = nowMicros;
    counts[held++] = tokens;
    if (held == BATCH_CHUNKS || outlet.reporting().shape() == Reporting.Shape.PER_TOKEN) {
      flush();
    }
  }

  @SuppressWarnings("NullAway") // JDK 17 hides that an event's arrays are nullable.
  void flush() {
    if (held > 0 && !isWhole()) {
      outlet.events().accept(new Event.Tokens(id, dated(times[0]), sent, gaps(), counts()));
      sent += held;
      held = 0;
    }
  }

  void end(
      long nowMicros,
      Status status,
      long cachedTokens,
      long outputTokens,
      Map<String, Long> stagesMicros) {
    Integer httpStatus =
        switch (status) {
          case ERROR -> 500;
          case THROTTLED -> 429;
          default -> null;
        };
    var outcome =
        new Outcome(
            status,
            httpStatus,
            status == Status.ERROR ? "engine_error" : null,
            new StatedTokens(inputTokens, cachedTokens, null, outputTokens, null, null),
            null,
            false,
            true,
            outlet.reporting().stages() ? stagesMicros : Map.of());
    flush();
    outlet
        .events()
        .accept(
            isWhole()
                ? whole(nowMicros, outcome)
                : new Event.End(id, dated(nowMicros), sent, Attribution.NONE, outcome));
  }

  @SuppressWarnings("NullAway") // As for flush.
  private Event whole(long nowMicros, Outcome outcome) {
    return new Event.Request(
        id,
        dated(arrivalMicros),
        held == 0 ? null : times[0] - arrivalMicros,
        nowMicros - arrivalMicros,
        held == 0 ? null : gaps(),
        counts(),
        attribution,
        outcome);
  }

  private long[] gaps() {
    long[] gaps = new long[held - 1];
    for (int i = 0; i < gaps.length; i++) {
      gaps[i] = times[i + 1] - times[i];
    }
    return gaps;
  }

  private int @Nullable [] counts() {
    for (int i = 0; i < held; i++) {
      if (counts[i] != 1) {
        return Arrays.copyOf(counts, held);
      }
    }
    return null;
  }

  private boolean isWhole() {
    return outlet.reporting().shape() == Reporting.Shape.WHOLE;
  }

  private long dated(long elapsedMicros) {
    return outlet.startMicros() + elapsedMicros;
  }
}
