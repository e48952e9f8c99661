package dev.tachline.bench.load;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.util.Map;

/** One open request, with the event that it sends next. Its fields are those of the emitter's. */
final class Answer {
  private final Workload workload;
  private final Draws draws;
  private final String id;
  private final Attribution attribution;
  private final long inputTokens;
  private final double paceMicros;

  /** From the traffic's own clock to the epoch. */
  private final long offsetMicros;

  private Event next;
  private long dueMicros;
  private int tokens;
  private long gapMicros;

  Answer(Workload workload, Draws draws, long dueMicros, long arrivalMicros) {
    this.workload = workload;
    this.draws = draws;
    this.id = draws.requestId();
    this.attribution = draws.attribution();
    this.inputTokens = draws.inputTokens();
    this.paceMicros = draws.paceMicros();
    this.offsetMicros = arrivalMicros - dueMicros;
    this.dueMicros = dueMicros;
    this.next = new Event.Start(id, arrivalMicros, attribution, inputTokens, Map.of());
  }

  Event next() {
    return next;
  }

  /** When the next event can be sent: for tokens, at the last of them. */
  long dueMicros() {
    return dueMicros;
  }

  /** Moves on to the event after this one, which must not be the end. */
  @SuppressWarnings("NullAway") // Java 17 hides @Nullable on an array in another module's record.
  void advance() {
    if (tokens == workload.tokensPerRequest()) {
      Outcome outcome = Outcome.of(Status.OK, StatedTokens.of(inputTokens, (long) tokens));
      next = new Event.End(id, offsetMicros + dueMicros, tokens, attribution, outcome);
      return;
    }
    dueMicros += tokens == 0 ? draws.firstTokenMicros(paceMicros) : gap();
    long firstMicros = dueMicros;
    int count = Math.min(workload.tokensPerEvent(), workload.tokensPerRequest() - tokens);
    long[] gaps = new long[count - 1];
    for (int i = 0; i < gaps.length; i++) {
      gaps[i] = gap();
      dueMicros += gaps[i];
    }
    next = new Event.Tokens(id, offsetMicros + firstMicros, tokens, gaps, null);
    tokens += count;
  }

  /** What the request adds, once it has ended, but for its events. */
  Totals totals() {
    return new Totals(0, 1, inputTokens, tokens, tokens - 1, gapMicros, next.timeMicros());
  }

  private long gap() {
    long micros = draws.gapMicros(paceMicros);
    gapMicros += micros;
    return micros;
  }
}
