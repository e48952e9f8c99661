package dev.tachline.core.alert.report;

import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A window's summary cut down to the means that tell one cause from another. */
@SuppressWarnings("EnumOrdinal") // An array keeps an hour of these small for every node.
public final class Vitals implements Sum<Vitals> {
  private static final Set<String> ENGINE_STAGES = Set.of("queue", "prefill", "kv_transfer");
  private static final int SIGNS = Sign.values().length;

  private final long[] totals = new long[SIGNS];
  private final long[] counts = new long[SIGNS];

  /** Durations are in microseconds. Saved state holds these by position, so add only at the end. */
  public enum Sign {
    /** Only its total means anything. */
    ARRIVALS,
    /** The share of eligible requests that were bad. */
    BAD,
    /** The share of eligible requests that failed or were lost. */
    FAILED,

    PROMPT_TOKENS,
    CACHED_TOKENS,
    TTFT,
    QUEUE,
    /** All stages outside the engine together, such as retrieval and the network. */
    OTHER_STAGES,
    MEDIAN_GAP,
    FIRST_GAP,
    LONGEST_GAP,
    MEDIAN_TTFT
  }

  static Vitals of(Summary summary) {
    Vitals vitals = new Vitals();
    long eligible = summary.count(Count.ELIGIBLE);
    vitals.put(Sign.ARRIVALS, summary.count(Count.ARRIVALS), 0);
    vitals.put(Sign.BAD, eligible - summary.count(Count.GOOD), eligible);
    vitals.put(Sign.FAILED, summary.count(Count.ERROR) + summary.count(Count.LOST), eligible);

    vitals.put(Sign.PROMPT_TOKENS, summary.count(Count.INPUT_TOKENS), summary.requests());
    vitals.put(Sign.CACHED_TOKENS, summary.count(Count.CACHED_INPUT_TOKENS), summary.requests());
    vitals.putMean(Sign.TTFT, summary.latency().get(Metric.TTFT));
    vitals.putMean(Sign.FIRST_GAP, summary.latency().get(Metric.TTST));
    vitals.putMean(Sign.LONGEST_GAP, summary.latency().get(Metric.MAX_GAP));
    vitals.putMean(Sign.QUEUE, summary.stages().get("queue"));
    double otherMicros =
        summary.stages().entrySet().stream()
            .filter(stage -> !ENGINE_STAGES.contains(stage.getKey()))
            .mapToDouble(stage -> stage.getValue().sumMicros())
            .sum();
    vitals.put(Sign.OTHER_STAGES, (long) otherMicros, summary.count(Count.OK));
    vitals.putMedian(Sign.MEDIAN_GAP, summary.latency().get(Metric.ITL));
    vitals.putMedian(Sign.MEDIAN_TTFT, summary.latency().get(Metric.TTFT));
    return vitals;
  }

  private void putMedian(Sign sign, @Nullable Distribution samples) {
    if (samples != null && samples.count() > 0) {
      put(
          sign,
          (long) (samples.quantilesMicros(0.5)[0] * (double) samples.count()),
          samples.count());
    }
  }

  private void putMean(Sign sign, @Nullable Distribution samples) {
    if (samples != null) {
      put(sign, (long) samples.sumMicros(), samples.count());
    }
  }

  private void put(Sign sign, long total, long count) {
    totals[sign.ordinal()] = total;
    counts[sign.ordinal()] = count;
  }

  public long total(Sign sign) {
    return totals[sign.ordinal()];
  }

  public long count(Sign sign) {
    return counts[sign.ordinal()];
  }

  /** NaN with no samples, so that no comparison with it holds. */
  public double mean(Sign sign) {
    return count(sign) <= 0 ? Double.NaN : (double) total(sign) / (double) count(sign);
  }

  @Override
  public void add(Vitals other) {
    for (int i = 0; i < SIGNS; i++) {
      totals[i] += other.totals[i];
      counts[i] += other.counts[i];
    }
  }

  @Override
  public void write(StateWriter out) {
    out.number(SIGNS);
    for (int i = 0; i < SIGNS; i++) {
      out.number(totals[i]);
      out.number(counts[i]);
    }
  }

  public static Vitals read(StateReader in) {
    Vitals vitals = new Vitals();
    int signs = in.length();
    for (int i = 0; i < signs; i++) {
      long total = in.number();
      long count = in.number();
      // A sign that only a newer version knows is passed over.
      if (i < SIGNS) {
        vitals.totals[i] = total;
        vitals.counts[i] = count;
      }
    }
    return vitals;
  }
}
