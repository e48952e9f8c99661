package dev.tachline.core.request;

/** Tokens by class. Cache reads and writes are parts of the input, reasoning of the output. */
public record TokenCounts(
    long input, long cachedInput, long cacheWrite, long output, long reasoning) {
  public static final TokenCounts ZERO = new TokenCounts(0, 0, 0, 0, 0);

  public TokenCounts plus(TokenCounts other) {
    return new TokenCounts(
        input + other.input,
        cachedInput + other.cachedInput,
        cacheWrite + other.cacheWrite,
        output + other.output,
        reasoning + other.reasoning);
  }

  public TokenCounts negate() {
    return new TokenCounts(-input, -cachedInput, -cacheWrite, -output, -reasoning);
  }
}
