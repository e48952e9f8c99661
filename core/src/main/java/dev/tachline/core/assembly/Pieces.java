package dev.tachline.core.assembly;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some or all pieces of a request, in saved state. */
final class Pieces {
  private Pieces() {}

  static void writeAll(StateWriter out, OpenRequest request) {
    begin(out, request.start(), request.ending());
    request.chunks().writeAll(out);
    end(out);
  }

  /** Any number of runs may follow, and then {@link #end} must. */
  static void begin(StateWriter out, Event.@Nullable Start start, @Nullable Ending ending) {
    out.flag(start != null);
    if (start != null) {
      out.number(start.timeMicros());
      write(out, start.attribution());
      out.optionalNumber(start.inputTokens());
      out.map(start.stagesMicros(), out::number);
    }
    out.flag(ending != null);
    if (ending != null) {
      out.optionalNumber(ending.finishMicros());
      out.optionalNumber(ending.chunks());
      out.flag(ending.untimed() != null);
      if (ending.untimed() != null) {
        write(out, ending.untimed());
      }
      write(out, ending.attribution());
      write(out, ending.outcome());
    }
  }

  /** A run begins with its number of chunks, which is never 0. */
  static void end(StateWriter out) {
    out.number(0);
  }

  private static void write(StateWriter out, Attribution attribution) {
    out.optionalText(attribution.model());
    out.optionalText(attribution.tenant());
    out.optionalText(attribution.node());
    out.optionalText(attribution.useCase());
    out.map(attribution.labels(), out::text);
    out.optionalText(attribution.parentId());
    out.optionalText(attribution.traceId());
  }

  private static void write(StateWriter out, Outcome outcome) {
    out.text(outcome.status().name());
    out.optionalNumber(outcome.httpStatus());
    out.optionalText(outcome.errorType());
    StatedTokens tokens = outcome.tokens();
    out.optionalNumber(tokens.input());
    out.optionalNumber(tokens.cachedInput());
    out.optionalNumber(tokens.cacheWrite());
    out.optionalNumber(tokens.output());
    out.optionalNumber(tokens.reasoning());
    out.optionalNumber(tokens.timed());
    out.optionalNumber(outcome.answerIndex());
    out.flag(outcome.estimated());
    out.flag(outcome.billable());
    out.map(outcome.stagesMicros(), out::number);
  }

  static void write(StateWriter out, ChunkRun run) {
    out.number(run.chunks());
    for (long gap : run.gapsMicros()) {
      out.number(gap);
    }
    writeCounts(out, run.counts(), 0, run.chunks());
    out.number(run.index());
    out.optionalNumber(run.timeMicros());
  }

  static void writeCounts(StateWriter out, int @Nullable [] counts, int from, int to) {
    out.flag(counts != null);
    for (int i = from; counts != null && i < to; i++) {
      out.number(counts[i]);
    }
  }

  /** Adds the saved pieces to {@code request}. */
  static void readInto(OpenRequest request, StateReader in) {
    if (in.flag()) {
      request.begin(
          new Event.Start(
              request.id(), in.number(), attribution(in), in.optionalNumber(), in.map(in::number)));
    }
    if (in.flag()) {
      request.end(
          new Ending(
              in.optionalNumber(),
              in.optionalInteger(),
              in.flag() ? run(in, in.length()) : null,
              attribution(in),
              outcome(in)));
    }
    for (int chunks = in.length(); chunks > 0; chunks = in.length()) {
      request.chunks().add(run(in, chunks));
    }
  }

  private static Attribution attribution(StateReader in) {
    return new Attribution(
        in.optionalText(),
        in.optionalText(),
        in.optionalText(),
        in.optionalText(),
        in.map(in::text),
        in.optionalText(),
        in.optionalText());
  }

  private static Outcome outcome(StateReader in) {
    return new Outcome(
        Status.valueOf(in.text()),
        in.optionalInteger(),
        in.optionalText(),
        new StatedTokens(
            in.optionalNumber(),
            in.optionalNumber(),
            in.optionalNumber(),
            in.optionalNumber(),
            in.optionalNumber(),
            in.optionalNumber()),
        in.optionalInteger(),
        in.flag(),
        in.flag(),
        in.map(in::number));
  }

  private static ChunkRun run(StateReader in, int chunks) {
    long[] gaps = new long[chunks - 1];
    Arrays.setAll(gaps, i -> in.number());
    int[] counts = null;
    if (in.flag()) {
      counts = new int[gaps.length + 1];
      Arrays.setAll(counts, i -> in.integer());
    }
    return new ChunkRun(in.integer(), in.optionalNumber(), gaps, counts);
  }
}
