package dev.tachline.core.request;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Prices per million tokens, with every fallback applied. */
public record Rates(
    BigDecimal input,
    BigDecimal cachedInput,
    BigDecimal cacheWrite,
    BigDecimal output,
    BigDecimal reasoning) {
  public Rates {
    // So that 1.40 equals 1.4.
    input = input.stripTrailingZeros();
    cachedInput = cachedInput.stripTrailingZeros();
    cacheWrite = cacheWrite.stripTrailingZeros();
    output = output.stripTrailingZeros();
    reasoning = reasoning.stripTrailingZeros();
  }

  /** Cache reads and writes fall back to the input rate, and reasoning to the output rate. */
  public static Rates withFallbacks(
      BigDecimal input,
      @Nullable BigDecimal cachedInput,
      @Nullable BigDecimal cacheWrite,
      BigDecimal output,
      @Nullable BigDecimal reasoning) {
    return new Rates(
        input,
        requireNonNullElse(cachedInput, input),
        requireNonNullElse(cacheWrite, input),
        output,
        requireNonNullElse(reasoning, output));
  }

  /** The exact cost, with no rounding. */
  public BigDecimal costOf(TokenCounts tokens) {
    return times(input, tokens.input() - tokens.cachedInput() - tokens.cacheWrite())
        .add(times(cachedInput, tokens.cachedInput()))
        .add(times(cacheWrite, tokens.cacheWrite()))
        .add(times(output, tokens.output() - tokens.reasoning()))
        .add(times(reasoning, tokens.reasoning()))
        .scaleByPowerOfTen(-6)
        .stripTrailingZeros();
  }

  private static BigDecimal times(BigDecimal rate, long tokens) {
    return rate.multiply(BigDecimal.valueOf(tokens));
  }
}
