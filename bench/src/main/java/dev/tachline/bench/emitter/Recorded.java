package dev.tachline.bench.emitter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Status;
import dev.tachline.schemas.json.EventJson;
import java.util.Objects;
import java.util.stream.Stream;

/** The sum of some events, to hold against what the emitter was told. */
public record Recorded(
    long starts, long ends, long tokenEvents, long timedChunks, long billedTokens) {
  static final Recorded NOTHING = new Recorded(0, 0, 0, 0, 0);

  public static Recorded inLines(Stream<String> jsonLines) {
    return jsonLines
        .map(line -> of(EventJson.parse(line.getBytes(UTF_8))))
        .reduce(NOTHING, Recorded::plus);
  }

  /** An end counts only if it is ok and exact. */
  static Recorded of(Event event) {
    if (event instanceof Event.Tokens tokens) {
      return new Recorded(0, 0, 1, tokens.gapsMicros().length + 1, 0);
    }
    if (event instanceof Event.End end
        && end.outcome().status() == Status.OK
        && !end.outcome().estimated()) {
      return new Recorded(
          0, 1, 0, 0, Objects.requireNonNullElse(end.outcome().tokens().output(), 0L));
    }
    return event instanceof Event.Start ? new Recorded(1, 0, 0, 0, 0) : NOTHING;
  }

  Recorded plus(Recorded more) {
    return new Recorded(
        starts + more.starts,
        ends + more.ends,
        tokenEvents + more.tokenEvents,
        timedChunks + more.timedChunks,
        billedTokens + more.billedTokens);
  }

  /** Fails unless every request began and ended, and every token was both timed and billed. */
  public void require(long requests, long tokens) {
    if (starts < requests || ends != requests || timedChunks != tokens || billedTokens != tokens) {
      throw new BenchFailure(
          requests + " requests had " + tokens + " tokens, but the events hold " + this + ".");
    }
  }
}
