package dev.tachline.core.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.Events;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StagesEventTest implements LiveAssembler.Listener {
  private static final Events R = new Events("r");
  private static final Policy POLICY =
      Policy.DEFAULT.withSlos(
          List.of(
              new Slo(
                  "quick",
                  Match.ALL,
                  Map.of("stage.queue", Duration.ofMillis(1), "e2e", Duration.ofSeconds(1)),
                  0.99)));
  private static final Event START =
      new Event.Start(
          "r",
          Events.ARRIVAL,
          new Attribution("llama", "acme", "n1", null, Map.of("gpu", "h100"), "caller", "trace"),
          100L,
          Map.of("prefill", 7_000L));
  private static final Event SPAN = stages("r", Map.of("queue", 5_000L, "prefill", 9_000L));
  private static final Map<String, Long> JOINED = Map.of("queue", 5_000L, "prefill", 7_000L);

  private final MapRequestStore store = new MapRequestStore();
  private final List<RequestRecord> records = new ArrayList<>();
  private final List<LateStages> late = new ArrayList<>();
  private final List<StageSamples> samples = new ArrayList<>();
  private long nowMicros = Events.ARRIVAL;
  private LiveAssembler live = new LiveAssembler(POLICY, store, this, () -> Long.MAX_VALUE);

  @BeforeEach
  void firstBeat() {
    live.advanceTo(nowMicros);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void stagesCountOnceAndJudgeNothingWheneverTheyCome(int position) {
    List<Event> events = new ArrayList<>(List.of(START, R.tokens(0, 100), R.end(100, 1)));
    events.add(position, SPAN);
    Summary batchTotal = new Summary();
    var batch =
        new BatchAssembler(POLICY, batchTotal::add, (series, more) -> batchTotal.merge(more));

    for (Event event : events) {
      assertThat(List.of(accept(event), batch.accept(event))).containsOnly(Disposition.ACCEPTED);
      if (event.equals(SPAN)) {
        assertThat(List.of(accept(event), batch.accept(event))).containsOnly(Disposition.DUPLICATE);
      }
    }
    assertThat(List.of(accept(SPAN), batch.accept(SPAN))).containsOnly(Disposition.DUPLICATE);

    Summary liveTotal = new Summary();
    records.forEach(liveTotal::add);
    samples.forEach(each -> liveTotal.merge(each.summary()));
    for (Summary total : List.of(liveTotal, batchTotal)) {
      assertThat(total.requests()).isEqualTo(1);
      assertThat(total.count(Count.GOOD)).isEqualTo(1);
      assertThat(total.stages().values()).hasSize(2).allMatch(stage -> stage.count() == 1);
    }
    assertThat(position == 3 ? late.get(0).stagesMicros() : records.get(0).stagesMicros())
        .isEqualTo(JOINED);
    assertThat(store.entries).hasSize(1);
  }

  @Test
  void lateStagesGoWhereTheRequestWasCountedThoughThePolicyChanged() {
    accept(START);
    accept(R.end(100, 0));
    Policy changed =
        new Policy(
            List.of("gpu"), List.of(), POLICY.prices(), POLICY.timeouts(), Duration.ofSeconds(60));
    live = new LiveAssembler(changed, store, this, () -> Long.MAX_VALUE);

    accept(SPAN);

    assertThat(late).containsExactly(new LateStages("r", Events.at(100), JOINED));
    assertThat(samples)
        .containsExactly(
            new StageSamples(
                new Identity("llama", "acme", "n1", null, Map.of(), null, null),
                "quick",
                Duration.ofSeconds(10),
                Events.at(100),
                Map.of("queue", 5_000L)));
  }

  @Test
  void stagesAloneMakeNoRequestAndExpire() {
    accept(SPAN);
    assertThat(live.openRequests()).isZero();
    run(24 * 3600 + 2);
    assertThat(records).isEmpty();
    assertThat(store.entries.values()).singleElement().matches(live::hasExpired);

    accept(START);
    accept(R.end(100, 0));
    assertThat(records.get(0).stagesMicros()).containsOnlyKeys("prefill");
  }

  @Test
  void theRevisionOfALostRequestGetsItsStages() {
    accept(START);
    run(700);
    accept(SPAN);
    assertThat(live.openRequests()).isZero();

    accept(R.end(100, 0));

    assertThat(records).extracting(RequestRecord::status).containsExactly(Status.LOST, Status.OK);
    assertThat(records.get(1).stagesMicros()).isEqualTo(JOINED);
  }

  @Test
  void aFailedRequestGainsStagesThatNoSummaryHolds() {
    accept(START);
    accept(R.end(100, 0, Outcome.of(Status.CANCELLED, StatedTokens.NONE)));
    accept(SPAN);

    assertThat(late).hasSize(1);
    assertThat(samples).isEmpty();
  }

  @Test
  void anUntracedRequestTakesNoStagesAndLeavesATinyEntry() {
    accept(R.start());
    accept(R.end(100, 0));

    assertThat(accept(SPAN)).isEqualTo(Disposition.DUPLICATE);
    assertThat(store.entries.values()).singleElement().matches(entry -> entry.length <= 16);
  }

  @Test
  void manyFinishedRequestsKeepTheirOwnSeriesInAFile() {
    Map<String, Summary> byTenant = new HashMap<>();
    var batch =
        new BatchAssembler(
            POLICY,
            record -> {},
            (series, more) ->
                byTenant.computeIfAbsent(series.tenant(), key -> new Summary()).merge(more));
    for (int i = 0; i < 3000; i++) {
      var who =
          new Attribution(
              "llama", "t" + i % 3, null, null, Map.of(), null, i % 3 == 0 ? null : "trace" + i);
      batch.accept(new Event.Start("r" + i, Events.ARRIVAL, who, 1L, Map.of()));
      batch.accept(new Events("r" + i).end(100, 0));
    }
    for (int i = 0; i < 3001; i++) {
      batch.accept(stages("r" + i, Map.of("queue", 1L)));
    }

    assertThat(byTenant).containsOnlyKeys("t1", "t2");
    assertThat(byTenant.values()).allMatch(total -> total.stages().get("queue").count() == 1000);
    assertThat(batch.unmatchedStages()).isEqualTo(1);
  }

  private static Event stages(String id, Map<String, Long> micros) {
    return new Event.Stages(id, Events.ARRIVAL, micros);
  }

  private Disposition accept(Event event) {
    return live.accept(event, nowMicros);
  }

  private void run(int seconds) {
    for (int i = 0; i < seconds; i++) {
      nowMicros += 1_000_000;
      live.advanceTo(nowMicros);
    }
  }

  @Override
  public void arrived(Identity identity, long arrivalMicros) {}

  @Override
  public void closed(RequestRecord record, Retraction replaced) {
    records.add(record);
  }

  @Override
  public void staged(LateStages stages, StageSamples added) {
    late.add(stages);
    Optional.ofNullable(added).ifPresent(samples::add);
  }

  @Override
  public void evicted(int requests) {}
}
