package dev.tachline.emitter;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Outcome;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns one request's progress into events. Used only by the collector. */
final class Narrator {
  private final String id;
  private final RequestClock clock;
  private final @Nullable Long inputTokens;
  private final boolean streamed;
  private final Meters meters;
  private Event.@Nullable Start start;
  private long toldNanos;
  private long activeNanos = System.nanoTime();

  Narrator(
      String id, RequestClock clock, @Nullable Long inputTokens, boolean streamed, Meters meters) {
    this.id = id;
    this.clock = clock;
    this.inputTokens = inputTokens;
    this.streamed = streamed;
    this.meters = meters;
  }

  long silenceNanos(long nowNanos) {
    return nowNanos - activeNanos;
  }

  /**
   * @param last nothing more may ever be told, so an arrival that was held back goes out
   */
  void tell(Recording.Progress progress, boolean last, long nowNanos, Consumer<Event> out) {
    Result result = progress.result();
    boolean inOnePiece = !streamed && progress.chunks() == 0 && start == null;
    if (inOnePiece && result != null) {
      out.accept(whole(progress, result, nowNanos));
      return;
    }
    boolean ready = !inOnePiece && progress.attribution().model() != null;
    if (start == null && (ready || last || result != null)) {
      start = new Event.Start(id, clock.arrivalMicros(), named(progress), inputTokens, Map.of());
      toldNanos = nowNanos;
      out.accept(start);
    }
    if (progress.timings() != null) {
      TokenEvents.of(id, progress.timings(), nanos -> clock.advanceTo(nanos, nowNanos), out);
      toldNanos = nowNanos;
      activeNanos = nowNanos;
    }
    if (result != null) {
      out.accept(end(progress, result, nowNanos));
    }
  }

  /** A repeated start is how the pipeline learns that a silent request is not lost. */
  void keepAlive(long intervalNanos, long nowNanos, Consumer<Event> out) {
    if (start != null && nowNanos - toldNanos >= intervalNanos) {
      toldNanos = nowNanos;
      out.accept(start);
    }
  }

  @SuppressWarnings("NullAway") // Java 17 hides @Nullable on an array in another module's record.
  private Event whole(Recording.Progress progress, Result result, long nowNanos) {
    long e2eMicros = clock.advanceTo(result.finishNanos, nowNanos) - clock.arrivalMicros();
    Outcome outcome = result.outcome(inputTokens, progress, meters);
    return new Event.Request(
        id, clock.arrivalMicros(), null, e2eMicros, null, null, named(progress), outcome);
  }

  private Event end(Recording.Progress progress, Result result, long nowNanos) {
    if (progress.chunks() > Limits.MAX_CHUNKS) {
      meters.repaired(Repair.CHUNKS);
    }
    return new Event.End(
        id,
        clock.advanceTo(result.finishNanos, nowNanos),
        (int) Math.min(progress.chunks(), Limits.MAX_CHUNKS),
        progress.attribution(),
        result.outcome(inputTokens, progress, meters));
  }

  private static Attribution named(Recording.Progress progress) {
    return named(progress.attribution(), "unknown");
  }

  /** With this model, unless it has one. */
  static Attribution named(Attribution known, String model) {
    return known.model() != null
        ? known
        : new Attribution(
            model,
            known.tenant(),
            known.node(),
            known.useCase(),
            known.labels(),
            known.parentId(),
            known.traceId());
  }
}
