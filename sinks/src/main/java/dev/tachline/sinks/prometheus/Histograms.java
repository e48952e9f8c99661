package dev.tachline.sinks.prometheus;

import dev.tachline.core.sketch.Distribution;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.NativeHistogramBuckets;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** A sketch as a Prometheus histogram, both native and classic. */
enum Histograms {
  /** The edges that OpenTelemetry advises for the time to the first token. */
  FIRST_TOKEN(1, 5, 10, 20, 40, 60, 80, 100, 250, 500, 750, 1000, 2500, 5000, 7500, 10_000),
  /** Its edges for the time per output token. */
  PER_TOKEN(10, 25, 50, 75, 100, 150, 200, 300, 400, 500, 750, 1000, 2500),
  /** Its edges for other durations. */
  DOUBLING(LongStream.range(0, 14).map(power -> 10L << power).toArray());

  /** 2^7 buckets to each doubling, as in a sketch. */
  private static final int SCHEMA = 7;

  @SuppressWarnings("ImmutableEnumChecker") // Never written after construction.
  private final long[] edgesMicros;

  Histograms(long... edgesMillis) {
    edgesMicros = Arrays.stream(edgesMillis).map(millis -> millis * 1000).toArray();
  }

  HistogramDataPointSnapshot of(Distribution samples, Labels labels, long createdMillis) {
    Map<Integer, Long> bins = samples.samplesByBin();
    // A sketch numbers a bin by its lower edge, and Prometheus by its upper one.
    int[] indexes = bins.keySet().stream().mapToInt(bin -> bin + 1).toArray();
    long[] counts = bins.values().stream().mapToLong(Long::longValue).toArray();
    double[] upperSeconds =
        DoubleStream.concat(
                Arrays.stream(edgesMicros).mapToDouble(micros -> (double) micros / 1e6),
                DoubleStream.of(Double.POSITIVE_INFINITY))
            .toArray();
    return HistogramDataPointSnapshot.builder()
        .labels(labels)
        .createdTimestampMillis(createdMillis)
        .sum(samples.sumMicros() / 1e6)
        .classicHistogramBuckets(
            ClassicHistogramBuckets.of(upperSeconds, samples.samplesByBand(edgesMicros)))
        .nativeSchema(SCHEMA)
        .nativeZeroCount(samples.count() - Arrays.stream(counts).sum())
        .nativeBucketsForPositiveValues(NativeHistogramBuckets.of(indexes, counts))
        .build();
  }
}
