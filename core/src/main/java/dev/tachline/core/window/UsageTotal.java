package dev.tachline.core.window;

import dev.tachline.core.request.TokenCounts;

/** Requests and tokens added up so far. */
final class UsageTotal {
  private long requests;
  private TokenCounts tokens = TokenCounts.ZERO;

  void add(long moreRequests, TokenCounts moreTokens) {
    requests += moreRequests;
    tokens = tokens.plus(moreTokens);
  }

  long requests() {
    return requests;
  }

  TokenCounts tokens() {
    return tokens;
  }
}
