package dev.tachline.sinks;

import static dev.tachline.sinks.Samples.ACME;
import static dev.tachline.sinks.Samples.CHARGE;
import static dev.tachline.sinks.Samples.NOON;
import static dev.tachline.sinks.Samples.NOON_MICROS;
import static dev.tachline.sinks.Samples.WINDOW_MICROS;
import static dev.tachline.sinks.Samples.identity;
import static dev.tachline.sinks.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Report;
import dev.tachline.core.summary.Statistics;
import dev.tachline.core.summary.Summary;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryQueryTest extends StoreFixture {
  @Test
  void anEmptyStoreHasNoGroups() {
    assertThat(store.summary(Samples.allTime("none")).groups()).isEmpty();
  }

  @Test
  void partsMergeIntoExactTotalsAndClosePercentiles() {
    write(
        IntStream.rangeClosed(1, 5001)
            .mapToObj(i -> request("r" + i, ACME, NOON_MICROS + i * 1_000_000L, i * 100L, CHARGE))
            .toArray(RequestRecord[]::new));

    Summary total = total();
    assertThat(total.requests()).isEqualTo(5001);
    assertThat(total.count(Count.INPUT_TOKENS)).isEqualTo(5001 * 900);
    assertThat(total.missed()).isEqualTo(Map.of("itl", 5001L, "stage.queue", 5001L));
    assertThat(total.costs().get("USD")).isEqualByComparingTo("5.9096817");
    assertThat(total.stages().get("queue").count()).isEqualTo(5001);
    assertThat(total.latency().get(Metric.ITL).count()).isEqualTo(3 * 5001);
    assertThat(total.latency()).doesNotContainKey(Metric.FAILED_E2E);
    Statistics ttft = Statistics.of(total.latency().get(Metric.TTFT));
    assertThat(List.of(ttft.min(), ttft.mean(), ttft.max())).containsExactly(0.1, 250.1, 500.1);
    assertThat(ttft.p99()).isCloseTo(495.1, withinPercentage(0.3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      none                 |                |        | []=4
      model,tenant         |                |        | [llama, acme]=2 [llama, beta]=1 [qwen, acme]=1
      node                 |                |        | []=1 [gpu-1]=2 [gpu-2]=1
      labels.version,node  |                |        | [, ]=1 [1, gpu-1]=1 [2, gpu-1]=1 [2, gpu-2]=1
      use_case             |                |        | []=4
      model                | tenant         | acme   | [llama]=2 [qwen]=1
      model                | node           | gpu-1  | [llama]=2
      model                | node           | ''     | [qwen]=1
      tenant               | labels.version | 2      | [acme]=1 [beta]=1
      model                | labels.version | ''     | [qwen]=1
      model                | model          | llam_  | ''
      """)
  void groupsAndFiltersCountEachRequestOnce(
      String groupBy, String filter, String value, String expected) {
    write(
        request(
            "a",
            identity("llama", "acme", "gpu-1", Map.of("version", "1")),
            NOON_MICROS,
            1,
            CHARGE),
        request(
            "b",
            identity("llama", "acme", "gpu-2", Map.of("version", "2")),
            NOON_MICROS,
            1,
            CHARGE),
        request(
            "c",
            identity("llama", "beta", "gpu-1", Map.of("version", "2")),
            NOON_MICROS,
            1,
            CHARGE),
        request("d", identity("qwen", "acme", null, Map.of()), NOON_MICROS, 1, CHARGE));

    Report report =
        store.summary(
            new SummaryQuery(
                null,
                null,
                GroupBy.parse(groupBy),
                filter == null ? Map.of() : Map.of(filter, value)));

    assertThat(
            report.groups().stream()
                .map(group -> group.key().values() + "=" + group.summary().requests())
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void aWindowCountsWhenItsStartIsInTheRange() {
    write(request("first"), request("second", ACME, NOON_MICROS + WINDOW_MICROS, 1, CHARGE));

    assertThat(requestsIn(NOON, NOON.plusSeconds(10))).isEqualTo(1);
    assertThat(requestsIn(NOON, NOON.plusSeconds(10).plusNanos(1))).isEqualTo(2);
    assertThat(requestsIn(NOON.plusNanos(1), null)).isEqualTo(1);
    assertThat(requestsIn(null, NOON)).isZero();
    assertThat(requestsIn(NOON, NOON)).isZero();
    assertThat(requestsIn(Instant.MIN, Instant.MAX)).isEqualTo(2);
  }

  @Test
  void aNegativePartTakesBackALostRequest() {
    RequestRecord lost = Samples.bare("r", Status.LOST, 0, NOON_MICROS);
    write(lost);
    Summary retraction = new Summary();
    retraction.retract(lost);
    Batch revision = Samples.batch(Samples.bare("r", Status.OK, 1, NOON_MICROS + WINDOW_MICROS));
    revision.windows.addAll(Samples.parts(lost.identity(), NOON_MICROS, retraction));
    write(revision);

    assertThat(List.of(total().count(Count.LOST), total().count(Count.OK))).containsExactly(0L, 1L);
    assertThat(requestsIn(NOON, NOON.plusSeconds(10))).isZero();
  }

  @Test
  void whatWindowsCannotAnswerIsRefused() {
    assertThatThrownBy(() -> Samples.allTime("node,tenant"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("node with tenant");
    assertThatThrownBy(
            () -> new SummaryQuery(null, null, GroupBy.parse("use_case"), Map.of("node", "n")))
        .hasMessageContaining("node with use_case");
    assertThatThrownBy(() -> new SummaryQuery(null, null, GroupBy.DEFAULT, Map.of("status", "ok")))
        .hasMessageStartingWith("Cannot filter on \"status\"");
    assertThatThrownBy(() -> new SummaryQuery(NOON, Instant.EPOCH, GroupBy.DEFAULT, Map.of()))
        .hasMessageContaining("is after to");
  }

  @Test
  void queriesDuringWritesSeeWholeBatches() {
    RequestRecord[] seven =
        IntStream.range(0, 7).mapToObj(i -> request("r" + i)).toArray(RequestRecord[]::new);
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < 40; i++) {
                write(seven);
                if (i % 10 == 0) {
                  rollUp();
                  store.tidy();
                }
              }
            });

    while (!writer.isDone()) {
      assertThat(requestsIn(null, null) % 7).isZero();
    }
    writer.join();
    assertThat(requestsIn(null, null)).isEqualTo(280);
  }

  private long requestsIn(Instant from, Instant to) {
    return store.summary(new SummaryQuery(from, to, GroupBy.DEFAULT, Map.of())).groups().stream()
        .mapToLong(group -> group.summary().requests())
        .sum();
  }
}
