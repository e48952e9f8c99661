package dev.tachline.emitter;

import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a request's end as the caller states them, and their repair. */
final class Result {
  enum Count {
    INPUT,
    CACHED_INPUT,
    CACHE_WRITE,
    OUTPUT,
    REASONING,
    TIMED
  }

  private final Map<Count, Long> counts = new EnumMap<>(Count.class);
  private final Map<String, Long> stagesMicros = new HashMap<>();
  private boolean billRepaired;
  Status status = Status.OK;
  long finishNanos;
  @Nullable Integer httpStatus;
  @Nullable String errorType;
  boolean estimated;
  boolean billable = true;

  /** Null for a count that cannot be true. Cutting it to the limit would bill a fortune. */
  static @Nullable Long count(long tokens, Meters meters) {
    if (tokens < 0 || tokens > Limits.MAX_TOKENS) {
      meters.repaired(Repair.COUNT);
      return null;
    }
    return tokens;
  }

  void put(Count count, long tokens, Meters meters) {
    Long kept = count(tokens, meters);
    if (kept == null) {
      billRepaired |= count != Count.TIMED;
    } else {
      counts.put(count, kept);
    }
  }

  void stage(@Nullable String name, @Nullable Duration duration, Meters meters) {
    long micros = duration == null || duration.isNegative() ? -1 : Micros.of(duration);
    if (name == null
        || micros < 0
        || micros > Limits.MAX_DURATION_MICROS
        || (stagesMicros.size() >= Limits.MAX_STAGES && !stagesMicros.containsKey(name))) {
      meters.repaired(Repair.STAGE);
    } else {
      stagesMicros.put(name, micros);
    }
  }

  /** States both wholes where they are known, so that the bill needs no other event. */
  Outcome outcome(@Nullable Long inputAtArrival, Recording.Progress progress, Meters meters) {
    Long input = counts.containsKey(Count.INPUT) ? counts.get(Count.INPUT) : inputAtArrival;
    Long output = counts.get(Count.OUTPUT);
    if (output == null && progress.chunks() > 0) {
      output = count(progress.tokens(), meters);
    }
    Long cached = part(Count.CACHED_INPUT, input, 0, meters);
    StatedTokens tokens =
        new StatedTokens(
            input,
            cached,
            part(Count.CACHE_WRITE, input, cached == null ? 0 : cached, meters),
            output,
            part(Count.REASONING, output, 0, meters),
            part(Count.TIMED, output, 0, meters));
    long answer = progress.answerIndex();
    boolean answered = answer >= 0 && answer < Math.min(progress.chunks(), Limits.MAX_CHUNKS);
    return new Outcome(
        dev.tachline.core.event.Status.valueOf(status.name()),
        validHttpStatus(meters),
        errorType,
        tokens,
        answered ? Integer.valueOf((int) answer) : null,
        estimated || billRepaired,
        billable,
        stagesMicros);
  }

  private @Nullable Long part(Count count, @Nullable Long whole, long taken, Meters meters) {
    Long part = counts.get(count);
    if (part == null || whole == null || part <= whole - taken) {
      return part;
    }
    meters.repaired(Repair.COUNT);
    billRepaired |= count != Count.TIMED;
    return whole - taken;
  }

  private @Nullable Integer validHttpStatus(Meters meters) {
    if (httpStatus != null && (httpStatus < 100 || httpStatus > 999)) {
      meters.repaired(Repair.HTTP_STATUS);
      return null;
    }
    return httpStatus;
  }
}
