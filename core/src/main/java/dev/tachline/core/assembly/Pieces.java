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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some or all pieces of a request, in saved state. */
final class Pieces {
  private Pieces() {}

  static void writeAll(StateWriter out, OpenRequest request) {
    write(out, request.start(), request.ending(), request.chunks().runs());
  }

  static void write(
      StateWriter out, Event.@Nullable Start start, @Nullable Ending ending, List<ChunkRun> runs) {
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
    out.number(runs.size());
    runs.forEach(run -> write(out, run));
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

  private static void write(StateWriter out, ChunkRun run) {
    out.number(run.gapsMicros().length);
    for (long gap : run.gapsMicros()) {
      out.number(gap);
    }
    out.flag(run.counts() != null);
    if (run.counts() != null) {
      for (int count : run.counts()) {
        out.number(count);
      }
    }
    out.number(run.index());
    out.optionalNumber(run.timeMicros());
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
              in.flag() ? run(in) : null,
              attribution(in),
              outcome(in)));
    }
    for (int left = in.length(); left > 0; left--) {
      request.chunks().add(run(in));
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

  private static ChunkRun run(StateReader in) {
    long[] gaps = new long[in.length()];
    Arrays.setAll(gaps, i -> in.number());
    int[] counts = null;
    if (in.flag()) {
      counts = new int[gaps.length + 1];
      Arrays.setAll(counts, i -> in.integer());
    }
    return new ChunkRun(in.integer(), in.optionalNumber(), gaps, counts);
  }
}
