package dev.tachline.gateway.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Limits;
import dev.tachline.core.event.StatedTokens;
import org.jspecify.annotations.Nullable;

/** A request's tokens: the server's counts where they hold, and estimates where they do not. */
record Counts(StatedTokens tokens, boolean estimated) {
  /** For a request that the server never worked on. */
  static final Counts NOTHING = new Counts(StatedTokens.of(0L, 0L), false);

  /**
   * Settles the counts.
   *
   * @param isFinal the server got to say all that it had to
   */
  static Counts of(Answer answer, boolean isFinal) {
    Usage usage = answer.usage;
    long seen =
        answer.streamed
            ? answer.choices.tokens()
            : (answer.characters + Call.BYTES_PER_TOKEN - 1) / Call.BYTES_PER_TOKEN;
    // Some servers fill in zeros until the end.
    boolean knowsInput = usage.input() != null && (isFinal || usage.input() > 0);
    long stated = requireNonNullElse(usage.output(), 0L);
    boolean mustCoverChunks = !isFinal || (answer.streamed && answer.choices.size() > 1);
    boolean knowsOutput =
        usage.output() != null && answer.usageIsCurrent && (!mustCoverChunks || stated >= seen);

    long input =
        bounded(
            knowsInput
                ? requireNonNullElse(usage.input(), 0L)
                : Math.max(1, answer.call.promptTokens()));
    long output = bounded(knowsOutput ? stated : Math.max(stated, seen));
    Long cached = atMost(usage.cached(), input);
    Long written = atMost(usage.written(), input - requireNonNullElse(cached, 0L));
    Long reasoning = atMost(usage.reasoning(), output);
    return new Counts(
        new StatedTokens(
            input, cached, written, output, reasoning, timed(answer, output, reasoning)),
        !knowsInput || !knowsOutput);
  }

  /** Reasoning that was streamed, even as a summary, took place while the clock ran. */
  private static @Nullable Long timed(Answer answer, long output, @Nullable Long reasoning) {
    if (!answer.streamed) {
      return null;
    }
    long timed = output;
    if (answer.choices.size() > 1) {
      timed = answer.choices.get(0).bestCount();
    } else if (reasoning != null && !answer.timedReasoning) {
      timed = output - reasoning;
    }
    return timed < output ? timed : null;
  }

  private static long bounded(long tokens) {
    return Math.min(tokens, Limits.MAX_TOKENS);
  }

  private static @Nullable Long atMost(@Nullable Long part, long whole) {
    return part == null ? null : Math.min(part, whole);
  }
}
