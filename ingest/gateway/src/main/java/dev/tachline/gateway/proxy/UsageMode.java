package dev.tachline.gateway.proxy;

/** When the proxy adds to an OpenAI request's {@code stream_options}. */
public enum UsageMode {
  /**
   * Final and running counts, when the caller asked for no usage. A caller that did ask reads the
   * counts, and some clients would add the running ones up.
   */
  AUTO,
  /** Final and running counts, always. */
  RUNNING,
  /** Final counts only. */
  FINAL,
  /** Never: every body is passed on as it came. */
  OFF
}
