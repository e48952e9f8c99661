package dev.tachline.core.event;

import org.jspecify.annotations.Nullable;

/** The token counts that an event states. Null means that it does not state that one. */
public record StatedTokens(
    @Nullable Long input,
    @Nullable Long cachedInput,
    @Nullable Long cacheWrite,
    @Nullable Long output,
    @Nullable Long reasoning,
    @Nullable Long timed) {

  public static final StatedTokens NONE = new StatedTokens(null, null, null, null, null, null);

  public StatedTokens {
    Checks.tokens("input_tokens", input);
    Checks.tokens("cached_input_tokens", cachedInput);
    Checks.tokens("cache_write_tokens", cacheWrite);
    Checks.tokens("output_tokens", output);
    Checks.tokens("reasoning_tokens", reasoning);
    Checks.tokens("timed_tokens", timed);
    part("cached_input_tokens", cachedInput, "input_tokens", input, "cached tokens");
    part("cache_write_tokens", cacheWrite, "input_tokens", input, "cache writes");
    if (cachedInput != null && cacheWrite != null) {
      part(
          "cached_input_tokens plus cache_write_tokens",
          cachedInput + cacheWrite,
          "input_tokens",
          input,
          "cache reads and writes");
    }
    part("reasoning_tokens", reasoning, "output_tokens", output, "reasoning tokens");
    part("timed_tokens", timed, "output_tokens", output, "timed tokens");
  }

  public static StatedTokens of(@Nullable Long input, @Nullable Long output) {
    return new StatedTokens(input, null, null, output, null, null);
  }

  private static void part(
      String name, @Nullable Long part, String wholeName, @Nullable Long whole, String meaning) {
    if (part != null && whole != null && part > whole) {
      throw new InvalidEventException(
          name
              + " ("
              + part
              + ") exceeds "
              + wholeName
              + " ("
              + whole
              + "). "
              + wholeName
              + " must include "
              + meaning
              + ".");
    }
  }
}
