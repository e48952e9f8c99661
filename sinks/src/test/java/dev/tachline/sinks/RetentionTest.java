package dev.tachline.sinks;

import static dev.tachline.sinks.Samples.ACME;
import static dev.tachline.sinks.Samples.CHARGE;
import static dev.tachline.sinks.Samples.NOON_MICROS;
import static dev.tachline.sinks.Samples.bare;
import static dev.tachline.sinks.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.retention.Retention;
import dev.tachline.core.retention.TimelineRule;
import dev.tachline.core.summary.GroupBy;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetentionTest extends StoreFixture {
  private static final Duration DAY = Duration.ofDays(1);

  @Test
  void levelsExpireInTurnCountedFromStoringAndTheTotalStays() {
    write(request("old", ACME, Micros.of(Instant.parse("2020-01-01T10:20:35Z")), 1, CHARGE));
    rollUp();

    for (String[] stage :
        new String[][] {{"1", "10:20:30"}, {"2", "10:21:00"}, {"12", "11:00:00"}}) {
      pass(Duration.ofDays(Long.parseLong(stage[0])));
      expire();
      Instant edge = Instant.parse("2020-01-01T" + stage[1] + "Z");
      CoveredReport after = since(Instant.parse("2020-01-01T10:20:21Z"));
      assertThat(after.covered()).isEqualTo(new Range(edge, null));
      assertThat(after.report().groups()).hasSize(stage[0].equals("1") ? 1 : 0);
    }
    pass(Duration.ofDays(36_500));
    expire();

    assertThat(since(Instant.parse("2020-01-01T10:20:21Z")).covered().from())
        .isEqualTo("2020-01-02T00:00:00Z");
    assertThat(
            select(
                "SELECT ok FROM rollup_windows UNION SELECT ok FROM rollup_minutes UNION SELECT ok FROM rollup_five_minutes"
                    + " UNION SELECT ok FROM rollup_hours"))
        .isEmpty();
    assertThat(total().requests()).isEqualTo(1);
  }

  @Test
  void aLatePartDoesNotPassForTheWholeOfAnExpiredWindow() {
    write(request("a"));
    rollUp();
    pass(Duration.ofDays(3));
    expire();
    write(request("late"));
    rollUp();
    pass(Duration.ofDays(13));
    expire();

    assertThat(select("SELECT requests FROM tenant_windows")).isEmpty();
    assertThat(select("SELECT requests FROM tenant_minutes")).containsExactly("2");
  }

  @Test
  void aDayThatExpiredAltogetherStartsAfresh() {
    retention = new Retention(DAY, DAY, DAY, DAY, DAY, DAY, TimelineRule.DEFAULT);
    reopen();
    write(request("a"));
    write(Samples.deadLetter(Fault.INVALID, "bad", new byte[0]));
    rollUp();
    pass(Duration.ofDays(2));
    expire();
    write(request("b"));
    rollUp();

    assertThat(total().requests()).isEqualTo(1);
    assertThat(select("SELECT requests FROM tenant_windows")).containsExactly("1");
    assertThat(store.status().deadLetters()).isEmpty();
  }

  @Test
  void requestsStayForTheDisputePeriod() {
    write(request("first"));
    execute("UPDATE request_sequence SET taken = taken + 50000");
    write(request("second"));
    pass(Duration.ofDays(94));
    write(request("third"));
    expire();
    assertThat(select("SELECT request_id FROM requests")).hasSize(3);

    pass(Duration.ofDays(2));
    expire();
    assertThat(select("SELECT request_id FROM requests")).containsExactly("third");
    write(request("first"));
    assertThat(store.request("first")).isPresent();
  }

  @Test
  void timelinesAreKeptForMissesStallsAndASample() {
    retention =
        new Retention(
            DAY, DAY, DAY, DAY, DAY, DAY, new TimelineRule(Duration.ofMillis(400), 0.1, 4));
    reopen();
    write(
        timed("missed", Verdict.BAD, 4, 1),
        timed("stalled", Verdict.GOOD, 4, 400_001),
        timed("long", Verdict.BAD, 5, 1),
        bare("untimed", Status.ERROR, 0, NOON_MICROS));
    assertThat(select("SELECT request_id, timeline_state FROM requests"))
        .containsExactlyInAnyOrder("missed kept", "stalled kept", "long truncated", "untimed none");
    assertThat(store.request("long").orElseThrow().request().timeline())
        .extracting(ChunkRun::chunks)
        .containsExactly(4);

    write(
        IntStream.range(0, 1000)
            .mapToObj(i -> timed("good" + i, Verdict.GOOD, 4, 400_000))
            .toArray(RequestRecord[]::new));
    // 900 are expected, with a standard deviation of 9.5.
    assertThat(
            select(
                "SELECT request_id FROM requests WHERE timeline_state = 'dropped' AND timeline IS NULL AND max_gap_us = 400000"))
        .hasSizeBetween(860, 940);
  }

  private CoveredReport since(Instant from) {
    return store.coveredSummary(new SummaryQuery(from, null, GroupBy.DEFAULT, Map.of()));
  }

  private static RequestRecord timed(String id, Verdict verdict, int chunks, long gapMicros) {
    long[] gaps = new long[chunks - 1];
    Arrays.fill(gaps, gapMicros);
    return new RequestRecord(
        id,
        0,
        ACME,
        Status.OK,
        null,
        null,
        NOON_MICROS,
        NOON_MICROS,
        NOON_MICROS,
        new Flags(false, false, false),
        Samples.TOKENS,
        null,
        chunks,
        null,
        new Latency(null, null, null, null, gapMicros, null),
        Map.of(),
        List.of(new ChunkRun(0, null, gaps, null)),
        new Judgement("chat", verdict, List.of()),
        Charge.NONE);
  }
}
