package dev.tachline.core.scenario;

/**
 * What an engine's work costs. Every simulated latency is a sum of these, and of waits for them.
 *
 * @param stepMicros one pass through the weights, however small the batch
 * @param perRequestMicros added to a step by each request that it decodes
 * @param perThousandContextMicros added to a step by the tokens that those requests attend to
 * @param perThousandPrefillMicros processing prompt tokens that are not cached
 * @param perThousandTransferMicros moving a prompt's KV cache to the decoder, when disaggregated
 */
public record StepCosts(
    double stepMicros,
    double perRequestMicros,
    double perThousandContextMicros,
    double perThousandPrefillMicros,
    double perThousandTransferMicros) {
  public static final StepCosts DEFAULT = new StepCosts(18_000, 200, 40, 60_000, 10_000);

  /** At this depth into a prompt, attention costs as much as all the rest of a token. */
  private static final double ATTENTION_PARITY_TOKENS = 50_000;

  public double decodeMicros(int requests, long contextTokens) {
    return stepMicros
        + perRequestMicros * requests
        + perThousandContextMicros * (double) contextTokens / 1000;
  }

  /** The cost of {@code tokens} more of a prompt, of which {@code doneTokens} are behind. */
  public double prefillMicros(int doneTokens, int tokens) {
    double depth = doneTokens + tokens / 2.0;
    return perThousandPrefillMicros * tokens / 1000 * (1 + depth / ATTENTION_PARITY_TOKENS);
  }

  public double transferMicros(int tokens) {
    return perThousandTransferMicros * tokens / 1000;
  }
}
