package dev.tachline.gateway.simulate;

/**
 * The size of a request, and what it shares with others.
 *
 * @param blocks names the leading blocks of the prompt; equal names mean equal text up to there
 * @param sharedTokens how much of the prompt those blocks cover
 */
@SuppressWarnings("ArrayRecordComponent") // Prompts are never compared.
record Prompt(int inputTokens, int outputTokens, long[] blocks, int sharedTokens) {
  /** As in the Mooncake traces. */
  static final int BLOCK_TOKENS = 512;

  static final int MAX_TOKENS = 2_000_000;

  static Prompt unshared(double inputTokens, double outputTokens) {
    return new Prompt(whole(inputTokens), whole(outputTokens), new long[0], 0);
  }

  /** The new text comes after the shared part. */
  Prompt lengthened(double factor) {
    return new Prompt(whole(inputTokens * factor), outputTokens, blocks, sharedTokens);
  }

  static int whole(double tokens) {
    return (int) Math.max(1, Math.min(MAX_TOKENS, Math.round(tokens)));
  }
}
