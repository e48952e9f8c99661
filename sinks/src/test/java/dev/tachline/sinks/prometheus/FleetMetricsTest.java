package dev.tachline.sinks.prometheus;

import static dev.tachline.sinks.prometheus.Scrapes.counting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import dev.tachline.sinks.Samples;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetMetricsTest {
  private final Scrapes scrapes = new Scrapes(10, "app.Version", "app-version");

  @Test
  void aRequestIsInBothScopesAndCountsOnceUnderEachName() {
    Summary one = new Summary();
    one.add(Samples.request("r1"));
    scrapes.add(one);

    assertThat(scrapes.sum("tachline_requests")).isEqualTo(1);
    assertThat(scrapes.sum("tachline_node_requests", "node", "gpu-1")).isEqualTo(1);
    assertThat(scrapes.sum("tachline_tokens", "gen_ai_token_type", "input")).isEqualTo(900);
    assertThat(scrapes.sum("tachline_cost", "currency", "USD")).isEqualTo(0.0011817);
    assertThat(scrapes.sum("tachline_missed_targets", "target", "stage.queue")).isEqualTo(1);
    assertThat(scrapes.points("gen_ai_server_time_to_first_token_seconds")).hasSize(1);
    assertThat(scrapes.points("tachline_requests", "status", "error")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 999, 250_001, 1_500_000, 86_400_000_000L})
  void aNativeBucketHoldsItsSample(long micros) {
    HistogramDataPointSnapshot histogram = ttft(micros);

    int index = histogram.getNativeBucketsForPositiveValues().getBucketIndex(0);
    assertThat(histogram.getNativeSchema()).isEqualTo(7);
    assertThat((double) micros / 1e6)
        .isGreaterThan(Math.pow(2, (index - 1) / 128.0))
        .isLessThanOrEqualTo(Math.pow(2, index / 128.0));
  }

  @Test
  void aSampleOnAClassicEdgeIsInThatBucket() {
    HistogramDataPointSnapshot histogram = ttft(0, 100_000, 250_000, 253_000, 11_000_000);

    assertThat(histogram.getClassicBuckets().stream().filter(bucket -> bucket.getCount() > 0))
        .extracting(bucket -> bucket.getUpperBound() + ":" + bucket.getCount())
        .containsExactly("0.001:1", "0.1:1", "0.25:1", "0.5:1", "Infinity:1");
    assertThat(histogram.getNativeZeroCount()).isEqualTo(1);
    assertThat(histogram.getCount()).isEqualTo(5);
    assertThat(histogram.getSum()).isCloseTo(11.603, within(1e-9));
  }

  @Test
  void aBackfillIsNoTrafficButALatePartIs() {
    scrapes.add(Samples.ACME, Duration.ofDays(300), counting(Count.OK, 1000));
    scrapes.add(Samples.ACME, Duration.ofMinutes(5), counting(Count.OK, 100));
    scrapes.add(Samples.ACME, Duration.ofSeconds(90), counting(Count.OK, 10));
    scrapes.add(Samples.ACME, Duration.ofMinutes(-10), counting(Count.OK, 1));

    assertThat(scrapes.sum("tachline_requests")).isEqualTo(11);
    assertThat(scrapes.sum("tachline_prometheus_skipped_requests")).isEqualTo(1100);
  }

  @Test
  void aLostRequestCountsThoughItIsFoundTenMinutesLate() {
    Summary mixed = counting(Count.LOST, 3);
    mixed.addCount(Count.OK, 50);
    scrapes.add(Samples.ACME, Duration.ofSeconds(610), mixed);
    scrapes.add(Samples.ACME, Duration.ofDays(1), counting(Count.LOST, 100));

    assertThat(scrapes.sum("tachline_requests")).isEqualTo(3);
    assertThat(scrapes.sum("tachline_eligible_requests")).isEqualTo(3);
  }

  @Test
  void aRevisionLowersNoCounterDoublesNoCostAndHidesNoLaterLoss() {
    scrapes.add(lost(1));
    scrapes.add(lost(-1));

    assertThat(scrapes.sum("tachline_requests", "status", "lost")).isEqualTo(1);
    assertThat(scrapes.sum("tachline_revised_requests")).isEqualTo(1);
    assertThat(scrapes.sum("tachline_tokens")).isEqualTo(100);
    assertThat(scrapes.sum("tachline_cost")).isEqualTo(2);

    scrapes.add(lost(1));

    assertThat(scrapes.sum("tachline_requests", "status", "lost")).isEqualTo(2);
    assertThat(scrapes.sum("tachline_eligible_requests")).isEqualTo(2);
    assertThat(scrapes.sum("tachline_tokens")).isEqualTo(100);
    assertThat(scrapes.sum("tachline_cost")).isEqualTo(2);
  }

  @Test
  void aRevisionOfWhatAnotherProcessCountedShowsNothingNegative() {
    scrapes.add(lost(-1));

    assertThat(scrapes.sum("tachline_requests")).isZero();
    assertThat(scrapes.sum("tachline_tokens")).isZero();
    assertThat(scrapes.sum("tachline_cost")).isZero();
  }

  @Test
  void anyNameMakesAValidLabel() {
    Map<String, String> labels = Map.of("app.Version", "a", "app-version", "b");
    scrapes.add(
        Samples.identity("m", "x\"}\r\0", "n", labels), Duration.ZERO, counting(Count.OK, 1));

    Labels shown = scrapes.points("tachline_good_requests").get(0).getLabels();
    assertThat(shown.get("tenant")).isEqualTo("x\"}␍␀");
    assertThat(shown.get("label_app_version")).isEqualTo("a");
    assertThat(shown.get("label_app_version_2")).isEqualTo("b");
  }

  @Test
  void anEmptyLabelAndAnAbsentOneAreOneSeries() {
    scrapes.add(
        Samples.identity("llama", "acme", "gpu-1", Map.of("app-version", "")),
        Duration.ZERO,
        counting(Count.OK, 1));
    scrapes.serve("acme", 1);

    assertThat(scrapes.points("tachline_good_requests")).hasSize(1);
  }

  private HistogramDataPointSnapshot ttft(long... micros) {
    Distribution samples = new Distribution();
    samples.addAll(micros);
    Summary summary = counting(Count.OK, micros.length);
    summary.mergeLatency(Metric.TTFT, samples);
    scrapes.add(summary);
    return (HistogramDataPointSnapshot)
        scrapes.points("gen_ai_server_time_to_first_token_seconds").get(0);
  }

  private static Summary lost(int sign) {
    Summary summary = counting(Count.LOST, sign);
    summary.addCount(Count.ELIGIBLE, sign);
    summary.addCount(Count.INPUT_TOKENS, sign * 100L);
    summary.addCost("USD", BigDecimal.valueOf(sign * 2L));
    return summary;
  }
}
