package dev.tachline.gateway.dialect;

import org.jspecify.annotations.Nullable;

/**
 * What a request asks for, as far as its body could be read.
 *
 * @param stream null when the body does not say
 * @param choices answers to each prompt
 * @param promptTokens an estimate, for when the server never gives its count
 * @param echo how the prompt begins, when the caller asked to have it repeated
 */
public record Call(
    Route route,
    @Nullable String model,
    @Nullable Boolean stream,
    int choices,
    int prompts,
    long promptTokens,
    @Nullable String echo) {

  /** The usual rule of thumb for English and code. */
  static final int BYTES_PER_TOKEN = 4;

  public boolean wantsStream() {
    boolean byDefault = route.dialect() == Dialect.OLLAMA;
    return route.alwaysStreams() || (stream == null ? byDefault : stream);
  }

  /** Ollama loads or unloads a model on a request with no prompt. */
  public boolean mayGenerateNothing() {
    return route.dialect() == Dialect.OLLAMA && promptTokens == 0;
  }

  /** Keeps the prompt out of logs. */
  @Override
  public String toString() {
    return "Call[" + route + "]";
  }
}
