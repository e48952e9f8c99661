package dev.tachline.sinks;

import static dev.tachline.sinks.Samples.ACME;
import static dev.tachline.sinks.Samples.CHARGE;
import static dev.tachline.sinks.Samples.NOON;
import static dev.tachline.sinks.Samples.NOON_MICROS;
import static dev.tachline.sinks.Samples.bare;
import static dev.tachline.sinks.Samples.identity;
import static dev.tachline.sinks.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RollUpTest extends StoreFixture {
  private static final List<String> LEVELS = List.of("windows", "minutes", "hours", "days");

  @Test
  void anyRangeHasTheExactTotalsAndClosePercentilesOfItsRequests() {
    Random random = new Random(4);
    List<RequestRecord> all = new ArrayList<>();
    for (int batch = 0; batch < 4; batch++) {
      List<RequestRecord> requests = new ArrayList<>();
      for (int i = 0; i < 300; i++) {
        requests.add(
            request(
                batch + "-" + i,
                identity("llama", "t" + i % 3, "n" + i % 2, Map.of()),
                someSecond(random) * 1_000_000,
                (long) Math.exp(8 + 7 * random.nextDouble()),
                CHARGE));
      }
      // Every batch is late for the others, and the last stays pending.
      rollUp();
      write(requests.toArray(RequestRecord[]::new));
      all.addAll(requests);
    }

    for (int round = 0; round < 30; round++) {
      long[] ends =
          LongStream.generate(() -> someSecond(random) / 10 * 10).limit(2).sorted().toArray();
      long[] exact =
          all.stream()
              .filter(
                  each ->
                      each.finishMicros() >= ends[0] * 1_000_000
                          && each.finishMicros() < ends[1] * 1_000_000)
              .mapToLong(each -> each.latency().ttftMicros())
              .sorted()
              .toArray();
      GroupBy groupBy = GroupBy.parse(List.of("none", "tenant", "node").get(round % 3));
      Summary found = new Summary();
      store
          .summary(
              new SummaryQuery(
                  Instant.ofEpochSecond(ends[0]),
                  Instant.ofEpochSecond(ends[1]),
                  groupBy,
                  Map.of()))
          .groups()
          .forEach(group -> found.merge(group.summary()));

      assertThat(found.requests()).isEqualTo(exact.length);
      if (exact.length > 1) {
        double rank = 0.99 * (exact.length - 1);
        int below = (int) rank;
        double p99 = exact[below] + (exact[below + 1] - exact[below]) * (rank - below);
        assertThat(found.latency().get(Metric.TTFT).quantilesMicros(0.99)[0])
            .isCloseTo(p99, withinPercentage(0.3));
        assertThat(found.costs().get("USD"))
            .isEqualByComparingTo(BigDecimal.valueOf(11817L * exact.length, 7));
      }
    }
  }

  @Test
  void lateAndNegativePartsReachTheOneRowOfEveryLevelAndScope() {
    RequestRecord lost = bare("r", Status.LOST, 0, NOON_MICROS);
    write(lost);
    rollUp();
    Summary retraction = new Summary();
    retraction.retract(lost);
    Batch late =
        Samples.batch(bare("r", Status.OK, 1, NOON_MICROS), bare("s", Status.OK, 0, NOON_MICROS));
    late.windows.addAll(Samples.parts(lost.identity(), NOON_MICROS, retraction));
    write(late);
    rollUp();

    assertThat(rollUp()).isZero();
    for (String level : LEVELS) {
      for (String scope : List.of("fleet", "tenant", "node")) {
        assertThat(select("SELECT requests, ok, lost FROM " + scope + "_" + level))
            .containsExactly("2 2 0");
      }
    }
  }

  @Test
  void aRollUpThatFailsAtTheLastLevelCountsOnceWhenRepeated() {
    write(request("a"));
    execute("ALTER TABLE rollup_days RENAME TO away");
    assertThatThrownBy(this::rollUp).isInstanceOf(StoreException.class);
    execute("ALTER TABLE away RENAME TO rollup_days");
    reopen();
    rollUp();

    for (String level : LEVELS) {
      assertThat(select("SELECT requests FROM tenant_" + level)).containsExactly("1");
    }
  }

  @Test
  void aBacklogGoesFirstAndEveryPartCountsOnceBetweenPages() {
    Batch backfill = new Batch();
    Summary one = new Summary();
    one.addCount(Count.OK, 1);
    // With the fleet's own, each is three parts: more than a page in all.
    for (int window = 0; window < 1800; window++) {
      backfill.windows.addAll(
          Samples.parts(ACME, NOON_MICROS + window * Samples.WINDOW_MICROS, one));
    }
    write(backfill);
    Upkeep upkeep = new Upkeep(store, parts -> {});

    upkeep.runIfDue(/* behind= */ true);
    assertThat(select("SELECT count(*) FROM rollup_days")).containsExactly("0");

    upkeep.runIfDue(/* behind= */ false);
    assertThat(upkeep.isRollingUp()).isTrue();
    write(request("late for the first page"));
    assertThat(total().requests()).isEqualTo(1801);

    upkeep.runIfDue(/* behind= */ false);
    assertThat(upkeep.isRollingUp()).isFalse();
    assertThat(select("SELECT requests FROM tenant_days")).containsExactly("1800");
    assertThat(total().requests()).isEqualTo(1801);
  }

  @Test
  void theWholeFleetHasOneRowAStepHoweverManySeriesItHas() {
    for (String model : List.of("llama", "qwen", "llama")) {
      write(request(model, identity(model, "acme", null, Map.of()), NOON_MICROS, 1, CHARGE));
      rollUp();
    }

    for (String level : List.of("five_minutes", "hours", "days")) {
      assertThat(select("SELECT requests FROM rollup_" + level + " WHERE scope = 'total'"))
          .containsExactly("3");
    }
    assertThat(total().requests()).isEqualTo(3);
  }

  @Test
  void seriesThatShareAKeyStayApart() throws SQLException {
    Map<Long, Identity> byKey = new HashMap<>();
    Identity one;
    Identity other;
    do {
      one = identity("llama", "t" + byKey.size(), null, Map.of());
      other = byKey.put(Bucket.of(Samples.parts(one, 0, new Summary()).get(0).key()).key(), one);
    } while (other == null);

    for (Identity who : List.of(one, other, one)) {
      write(request("r", who, NOON_MICROS, 1, CHARGE));
      rollUp();
    }

    assertThat(select("SELECT tenant, requests FROM tenant_days"))
        .containsExactlyInAnyOrder(one.tenant() + " 2", other.tenant() + " 1");
  }

  @Test
  void aFloodOfStageNamesIsFoldedAndLosesNoSample() {
    Summary flood = new Summary();
    Distribution sample = new Distribution();
    sample.add(5);
    IntStream.range(0, 1500).forEach(i -> flood.mergeStage("s" + i, sample));
    Batch batch = new Batch();
    batch.windows.addAll(Samples.parts(ACME, NOON_MICROS, flood));
    write(batch);
    write(request("r"));
    rollUp();

    assertThat(total().stages()).hasSize(1000).containsKey("(other)");
    assertThat(total().stages().values().stream().mapToLong(Distribution::count).sum())
        .isEqualTo(1501);
  }

  @Test
  void theViewsNameEachFigureRightly() {
    write(
        IntStream.rangeClosed(1, 101)
            .mapToObj(i -> request("r" + i, ACME, NOON_MICROS, i * 1000L, CHARGE))
            .toArray(RequestRecord[]::new));
    write(bare("failed", Status.ERROR, 0, NOON_MICROS));
    rollUp();

    assertThat(
            select(
                "SELECT model, tenant, slo, requests, ok, error, input_tokens, cached_input_tokens, cache_write_tokens,"
                    + " output_tokens, reasoning_tokens, eligible, good, currency, ttft_count, itl_count FROM tenant_hours"
                    + " WHERE time = TIMESTAMPTZ '2026-03-02 12:00:00+00' AND cost = 0.1193517 AND goodput = 0"))
        .containsExactly("llama acme chat 102 101 1 90900 10100 5050 404 101 102 0 USD 101 303");
    Map.of(
            "ttft_mean",
            51.0,
            "ttft_p50",
            51.0,
            "ttft_p90",
            91.0,
            "ttft_p95",
            96.0,
            "ttft_p99",
            100.0,
            "ttft_max",
            101.0,
            "tpot_p50",
            33.333,
            "itl_p50",
            21.0,
            "e2e_p99",
            900.0)
        .forEach(
            (figure, millis) ->
                assertThat(
                        Double.parseDouble(
                            select("SELECT " + figure + "_ms FROM fleet_days").get(0)))
                    .as(figure)
                    .isCloseTo(millis, withinPercentage(0.3)));
  }

  @Test
  void theQueriesInTheManualRun() throws IOException {
    write(request("r", ACME, Micros.of(Instant.now()), 1, CHARGE));
    rollUp();
    String manual =
        Files.readString(Path.of(System.getProperty("tachline.root"), "docs/storage.md"));

    assertThat(Pattern.compile("(?s)```sql\n(.*?)```").matcher(manual).results())
        .isNotEmpty()
        .allSatisfy(query -> assertThat(select(query.group(1))).as(query.group(1)).isNotEmpty());
  }

  /** Within minutes, hours or days of a midnight, so that ranges end at every level. */
  private static long someSecond(Random random) {
    int spread = List.of(200, 8_000, 200_000).get(random.nextInt(3));
    return NOON.getEpochSecond() + 43_200 + random.nextInt(-spread, spread);
  }
}
