package dev.tachline.core.event;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a serving node says about a request. Times are microseconds since the epoch. Every
 * constructor throws {@link InvalidEventException} on a value that breaks a rule.
 *
 * <p>Gaps and counts are primitive arrays, which are not copied: whoever makes an event gives them
 * up.
 */
public sealed interface Event {
  String requestId();

  long timeMicros();

  /**
   * Refuses an event from a clock that is plainly wrong.
   *
   * @throws InvalidEventException if it is dated over an hour after {@code nowMicros}
   */
  default void requireNotAheadOf(long nowMicros) {
    if (timeMicros() - nowMicros > Limits.MAX_AHEAD_MICROS) {
      throw new InvalidEventException(
          Fault.FUTURE,
          "time ("
              + Micros.toInstant(timeMicros())
              + ") is over an hour ahead of the pipeline's clock ("
              + Micros.toInstant(nowMicros)
              + "). Check the sender's clock.");
    }
  }

  /** The request arrived. */
  record Start(
      String requestId,
      long timeMicros,
      Attribution attribution,
      @Nullable Long inputTokens,
      Map<String, Long> stagesMicros)
      implements Event {
    public Start {
      Checks.header(requestId, timeMicros);
      Checks.model(attribution);
      Checks.tokens("input_tokens", inputTokens);
      stagesMicros = Checks.stages(stagesMicros);
    }
  }

  /**
   * Consecutive chunks, the first of them at position {@code index} and at {@code timeMicros}.
   *
   * @param counts tokens in each chunk; null when each holds one
   */
  @SuppressWarnings("ArrayRecordComponent") // A boxed list would cost an object for each token.
  record Tokens(
      String requestId, long timeMicros, int index, long[] gapsMicros, int @Nullable [] counts)
      implements Event {
    public Tokens {
      Checks.header(requestId, timeMicros);
      Checks.chunks(index, gapsMicros, counts);
    }
  }

  /** The request finished, after {@code chunks} chunks. */
  record End(
      String requestId, long timeMicros, int chunks, Attribution attribution, Outcome outcome)
      implements Event {
    public End {
      Checks.header(requestId, timeMicros);
      Checks.range("chunks", chunks, Limits.MAX_CHUNKS);
    }
  }

  /** A whole request in one event, dated by its arrival. Null means unknown. */
  @SuppressWarnings("ArrayRecordComponent") // As for Tokens.
  record Request(
      String requestId,
      long timeMicros,
      @Nullable Long ttftMicros,
      @Nullable Long e2eMicros,
      long @Nullable [] gapsMicros,
      int @Nullable [] counts,
      Attribution attribution,
      Outcome outcome)
      implements Event {
    public Request {
      Checks.header(requestId, timeMicros);
      Checks.model(attribution);
      Checks.duration("ttft_us", ttftMicros);
      Checks.duration("e2e_us", e2eMicros);
      Checks.chunks(0, gapsMicros, counts);
    }
  }

  /**
   * Stage timings from a second observer of a request, such as an engine behind a proxy. They never
   * make a request, keep one open or change its verdict.
   */
  record Stages(String requestId, long timeMicros, Map<String, Long> stagesMicros)
      implements Event {
    public Stages {
      Checks.header(requestId, timeMicros);
      if (stagesMicros.isEmpty()) {
        throw new InvalidEventException(
            "stages_us is missing or empty. A stages event must have it.");
      }
      stagesMicros = Checks.stages(stagesMicros);
    }
  }

  /** The pipeline's own clock tick. It belongs to no request and is left out of every tally. */
  record Heartbeat(long timeMicros) implements Event {
    @Override
    public String requestId() {
      return "heartbeat";
    }
  }
}
