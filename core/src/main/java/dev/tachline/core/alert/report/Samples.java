package dev.tachline.core.alert.report;

import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * The durations that a ceiling watches.
 *
 * @param requests those that gave samples; a bad one had a sample above the limit
 */
public record Samples(Distribution durations, Share requests, Hits hits) implements Sum<Samples> {
  public Samples() {
    this(new Distribution(), new Share(), new Hits());
  }

  /** The request's samples of a {@link Ceiling#metric}, on the same terms as in a summary. */
  static Distribution of(RequestRecord record, String metric) {
    Distribution samples = new Distribution();
    boolean ok = record.status() == Status.OK;
    if (record.flags().clockSkew()) {
      return samples;
    }
    if (ok && metric.equals("itl")) {
      record.timeline().forEach(run -> samples.addAll(run.gapsMicros()));
      return samples;
    }
    boolean failed = record.status() == Status.ERROR || record.status() == Status.CANCELLED;
    Number micros = ok ? measure(record, metric) : null;
    if (failed && metric.equals("failed_e2e")) {
      micros = record.latency().e2eMicros();
    }
    if (micros != null) {
      samples.add(micros.doubleValue());
    }
    return samples;
  }

  private static @Nullable Number measure(RequestRecord record, String metric) {
    if (metric.startsWith(Slo.STAGE_PREFIX)) {
      return record.stagesMicros().get(metric.substring(Slo.STAGE_PREFIX.length()));
    }
    Latency latency = record.latency();
    return switch (metric) {
      case "ttft" -> latency.ttftMicros();
      case "tpot" -> latency.tpotMicros();
      case "e2e" -> latency.e2eMicros();
      case "ttst" -> latency.ttstMicros();
      case "max_gap" -> latency.maxGapMicros();
      case "ttfa" -> latency.ttfaMicros();
      default -> null;
    };
  }

  @Override
  public void add(Samples other) {
    durations.merge(other.durations);
    requests.add(other.requests);
    hits.add(other.hits);
  }

  @Override
  public void write(StateWriter out) {
    durations.write(out);
    requests.write(out);
    hits.write(out);
  }

  public static Samples read(StateReader in) {
    return new Samples(Distribution.read(in), Share.read(in), Hits.read(in));
  }
}
