package dev.tachline.config;

import org.jspecify.annotations.Nullable;

/** An API key that callers give the LLM server, and whose it is. Its text form hides the key. */
public record ProxyKey(String key, String tenant, @Nullable String useCase) {
  @Override
  public String toString() {
    return "ProxyKey[tenant=" + tenant + ", useCase=" + useCase + "]";
  }
}
