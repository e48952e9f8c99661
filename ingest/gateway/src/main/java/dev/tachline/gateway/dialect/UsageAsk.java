package dev.tachline.gateway.dialect;

/** What to add to an OpenAI request's {@code stream_options}, from least to most. */
public enum UsageAsk {
  NOTHING,
  /** {@code include_usage}: one more chunk, with the counts. */
  FINAL,
  /** Also {@code continuous_usage_stats}: the counts so far, on every chunk. */
  RUNNING;

  /** What to try after a refusal. */
  public UsageAsk less() {
    return this == RUNNING ? FINAL : NOTHING;
  }
}
