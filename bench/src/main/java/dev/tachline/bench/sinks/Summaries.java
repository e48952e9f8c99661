package dev.tachline.bench.sinks;

import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;

/** Window summaries with log-normal latencies, as requests of 256 tokens would make them. */
final class Summaries {
  private static final int TOKENS = 256;
  private static final int INPUT_TOKENS = 1000;

  private Summaries() {}

  static Summary of(int requests, SplittableRandom random) {
    Summary summary = new Summary();
    for (Count counter : List.of(Count.OK, Count.ARRIVALS, Count.ELIGIBLE, Count.GOOD)) {
      summary.addCount(counter, requests);
    }
    summary.addCount(Count.INPUT_TOKENS, (long) INPUT_TOKENS * requests);
    summary.addCount(Count.OUTPUT_TOKENS, (long) TOKENS * requests);
    summary.addCost("USD", new BigDecimal("0.0025264").multiply(BigDecimal.valueOf(requests)));
    summary.mergeLatency(Metric.TTFT, samples(requests, 250_000, 0.6, random));
    summary.mergeLatency(Metric.TPOT, samples(requests, 20_000, 0.2, random));
    summary.mergeLatency(Metric.ITL, samples(requests * (TOKENS - 1), 20_000, 0.5, random));
    summary.mergeLatency(Metric.E2E, samples(requests, 5_000_000, 0.6, random));
    summary.mergeLatency(Metric.TTST, samples(requests, 20_000, 0.5, random));
    summary.mergeLatency(Metric.MAX_GAP, samples(requests, 80_000, 0.6, random));
    return summary;
  }

  private static Distribution samples(
      int count, double medianMicros, double sigma, SplittableRandom random) {
    Distribution samples = new Distribution();
    for (int i = 0; i < count; i++) {
      samples.add(medianMicros * Math.exp(sigma * random.nextGaussian()));
    }
    return samples;
  }
}
