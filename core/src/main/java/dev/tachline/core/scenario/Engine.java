package dev.tachline.core.scenario;

/**
 * How one node serves requests.
 *
 * @param maxBatch requests that run at once
 * @param maxQueue requests that may wait; any more are throttled
 * @param kvTokens room for the prompts and answers of running requests
 * @param cacheTokens room for cached prefixes
 * @param chunkTokens prompt tokens in one step of a chunked prefill
 * @param draftTokens tokens guessed ahead in each step; 0 turns speculative decoding off
 * @param acceptance the chance that a guess is right, when those before it were
 */
public record Engine(
    Prefill prefill,
    int maxBatch,
    int maxQueue,
    long kvTokens,
    long cacheTokens,
    int chunkTokens,
    int draftTokens,
    double acceptance,
    StepCosts costs) {
  public static final Engine DEFAULT =
      new Engine(Prefill.BLOCKING, 24, 500, 400_000, 400_000, 512, 0, 0.7, StepCosts.DEFAULT);

  /** How prompts share a node with answers in progress. */
  public enum Prefill {
    /** Answers wait while a prompt is processed. */
    BLOCKING,
    /** Each step takes a piece of a prompt along. */
    CHUNKED,
    /** A worker of its own processes prompts, and hands their KV cache over. */
    DISAGGREGATED
  }
}
