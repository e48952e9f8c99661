package dev.tachline.bench.proxy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One request: when it is due, and when each of its tokens came. Both ends read one clock. */
final class Call {
  static final long PREFILL_NANOS = Duration.ofMillis(100).toNanos();
  static final long GAP_NANOS = Duration.ofMillis(20).toNanos();

  static final int MEAN_TOKENS = 128;

  final long sendDueNanos;
  final long[] receivedNanos;

  /** Set by the server once it has the whole request. */
  volatile long firstDueNanos;

  volatile Transcript transcript = Transcript.PLAIN;

  Call(long sendDueNanos, int tokens) {
    this.sendDueNanos = sendDueNanos;
    receivedNanos = new long[tokens];
  }

  /**
   * Keeps that many replies streaming. Each request is due so that its first token follows the last
   * one of another, whether or not that was late, so a slow proxy cannot slow the load.
   */
  static List<Call> plan(
      int streams, int meanTokens, long startNanos, Duration ramp, Duration length, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long endNanos = startNanos + ramp.plus(length).toNanos();
    List<Call> calls = new ArrayList<>();
    for (int stream = 0; stream < streams; stream++) {
      long dueNanos = startNanos + random.nextLong(ramp.toNanos() - PREFILL_NANOS);
      while (dueNanos - endNanos < 0) {
        long room = Math.min(Transcript.MAX_TOKENS, 1 + (endNanos - dueNanos) / GAP_NANOS);
        int tokens = (int) Math.min(room, 1 + (long) (random.nextExponential() * meanTokens));
        calls.add(new Call(dueNanos, tokens));
        dueNanos += tokens * GAP_NANOS;
      }
    }
    return calls;
  }

  int tokens() {
    return receivedNanos.length;
  }

  long dueNanos(int token) {
    return firstDueNanos + token * GAP_NANOS;
  }
}
