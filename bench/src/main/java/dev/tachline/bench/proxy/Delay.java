package dev.tachline.bench.proxy;

import dev.tachline.bench.proxy.Callers.Round;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** A way in which a token can be late. Each counts from when it was due, not from when it left. */
enum Delay {
  /** From when the request was due to its first token, less the server's prefill. */
  FIRST_TOKEN,
  /** From one token to the next as the caller saw them, less the server's gap. */
  GAP,
  /** From when any token was due to when it came. A steady delay shows here and not in the gaps. */
  EACH_TOKEN;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Sorted. */
  long[] nanosIn(List<Round> rounds) {
    LongStream.Builder samples = LongStream.builder();
    for (Round round : rounds) {
      for (Call call : round.calls()) {
        int end = this == FIRST_TOKEN ? 1 : call.tokens();
        for (int token = this == GAP ? 1 : 0; token < end; token++) {
          if (call.sendDueNanos + token * Call.GAP_NANOS - round.steadyNanos() >= 0) {
            samples.add(nanos(call, token));
          }
        }
      }
    }
    return samples.build().sorted().toArray();
  }

  private long nanos(Call call, int token) {
    return call.receivedNanos[token]
        - switch (this) {
          case FIRST_TOKEN -> call.sendDueNanos + Call.PREFILL_NANOS;
          case GAP -> call.receivedNanos[token - 1] + Call.GAP_NANOS;
          case EACH_TOKEN -> call.dueNanos(token);
        };
  }
}
