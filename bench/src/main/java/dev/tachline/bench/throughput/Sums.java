package dev.tachline.bench.throughput;

import dev.tachline.bench.load.Totals;
import dev.tachline.bench.rig.BenchFailure;

/** What some output adds up to, to be held against what was sent. */
final class Sums {
  private long requests;
  private long inputTokens;
  private long outputTokens;
  private long gaps;
  private long gapMicros;

  void addRequests(long count, long input, long output) {
    requests += count;
    inputTokens += input;
    outputTokens += output;
  }

  void addGaps(long count, long micros) {
    gaps += count;
    gapMicros += micros;
  }

  long requests() {
    return requests;
  }

  void requireRequestsOf(Totals sent, String where) {
    require(where, "requests", requests, sent.requests());
    require(where, "input tokens", inputTokens, sent.inputTokens());
    require(where, "output tokens", outputTokens, sent.outputTokens());
  }

  void requireAllOf(Totals sent, String where) {
    requireRequestsOf(sent, where);
    require(where, "gaps", gaps, sent.gaps());
    require(where, "microseconds of gaps", gapMicros, sent.gapMicros());
  }

  static <T extends Comparable<T>> void require(String where, String what, T found, T sent) {
    if (found.compareTo(sent) != 0) {
      throw new BenchFailure(
          "%s holds %s %s, but the input had %s.".formatted(where, found, what, sent));
    }
  }
}
