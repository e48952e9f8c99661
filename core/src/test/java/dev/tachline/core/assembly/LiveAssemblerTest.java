package dev.tachline.core.assembly;

import static dev.tachline.core.assembly.Disposition.ACCEPTED;
import static dev.tachline.core.assembly.Disposition.DUPLICATE;
import static dev.tachline.core.assembly.Disposition.TOO_LATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.Events;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LiveAssemblerTest implements LiveAssembler.Listener {
  private static final Events R = new Events("r");

  private final MapRequestStore store = new MapRequestStore();
  private final List<RequestRecord> records = new ArrayList<>();
  private final List<RequestRecord> replaced = new ArrayList<>();
  private int arrivals;
  private int evicted;
  private long nowMicros = Events.ARRIVAL;
  private LiveAssembler assembler =
      new LiveAssembler(Policy.DEFAULT, store, this, () -> Long.MAX_VALUE);

  @BeforeEach
  void firstBeat() {
    assembler.advanceTo(nowMicros);
  }

  @Test
  void aRequestIsLostAfterTenMinutesOfSilence() {
    accept(R.start());
    accept(R.tokens(0, 100, 20));

    run(599);
    assertThat(records).isEmpty();
    run(1);

    assertThat(records)
        .singleElement()
        .returns(Status.LOST, RequestRecord::status)
        .returns(Events.at(120), RequestRecord::finishMicros);
  }

  @Test
  void aRepeatedStartKeepsARequestAlive() {
    accept(R.start());
    run(500);
    assertThat(accept(R.start())).isEqualTo(DUPLICATE);
    run(500);

    assertThat(records).isEmpty();
    assertThat(arrivals).isEqualTo(1);
  }

  @Test
  void anHourOfDowntimeCountsAsOneSecond() {
    accept(R.start());
    run(100);
    nowMicros += 3_600_000_000L;

    run(499);
    assertThat(records).isEmpty();
    run(1);
    assertThat(records).hasSize(1);
  }

  @Test
  void anEventAppendedDuringDowntimeAgesFromTheRestart() {
    nowMicros += 1_800_000_000L;
    accept(R.start());
    nowMicros += 1_800_000_000L;

    run(600);
    assertThat(records).isEmpty();
    run(1);
    assertThat(records).hasSize(1);
  }

  @Test
  void aLateEndRevisesTheLostRecord() {
    accept(R.start());
    accept(R.tokens(0, 100, 20));
    run(700);

    assertThat(accept(R.tokens(0, 100))).isEqualTo(DUPLICATE);
    assertThat(accept(R.end(120, 2))).isEqualTo(ACCEPTED);

    assertThat(records).extracting(RequestRecord::revision).containsExactly(0, 1);
    assertThat(records.get(1).latency().ttftMicros()).isEqualTo(100_000);
    assertThat(replaced)
        .singleElement()
        .usingRecursiveComparison()
        .ignoringFields("timeline", "latency")
        .isEqualTo(records.get(0));
    assertThat(accept(R.end(120, 2))).isEqualTo(DUPLICATE);
    assertThat(arrivals).isEqualTo(1);
  }

  @Test
  void aRevisionTakesBackThePriceThatWasPublished() {
    assembler = new LiveAssembler(billingLostAt("2"), store, this, () -> Long.MAX_VALUE);
    accept(R.start());
    run(700);
    accept(R.tokens(0, 100));
    restart(billingLostAt("5"));

    accept(R.end(100, 1));

    assertThat(replaced.get(0).cost()).isEqualByComparingTo("0.0002");
    assertThat(records.get(1).cost()).isEqualByComparingTo("0.000505");
  }

  @Test
  void aPieceAfterAnIncompleteCloseIsTooLateButARepeatIsADuplicate() {
    accept(R.start());
    accept(R.tokens(0, 100));
    accept(R.end(120, 2));
    run(29);
    assertThat(records).isEmpty();
    run(1);

    assertThat(records.get(0).flags().incomplete()).isTrue();
    assertThat(accept(R.tokens(1, 120))).isEqualTo(TOO_LATE);
    assertThat(accept(R.tokens(0, 100))).isEqualTo(DUPLICATE);
    assertThat(records).hasSize(1);
  }

  @Test
  void theHorizonIsADayOfRunningTime() {
    Event whole = R.whole(null, 5L, null, Status.OK, 1);
    accept(whole);
    nowMicros += Micros.of(Duration.ofDays(3));

    run(86_400);
    assertThat(accept(whole)).isEqualTo(DUPLICATE);
    run(1);
    assertThat(accept(whole)).isEqualTo(ACCEPTED);
  }

  @Test
  void aFloodOfOpenRequestsIsClosedEarlyAndCanStillBeRevised() {
    assembler = new LiveAssembler(Policy.DEFAULT, store, this, () -> 100_000);
    for (int i = 0; i < 1000; i++) {
      nowMicros++;
      accept(new Events("r" + i).start());
    }
    assertThat(assembler.openRequests()).isLessThan(200).isEqualTo(1000 - evicted);

    for (int i = 0; i < 1000; i++) {
      accept(new Events("r" + i).end(5, 0));
    }

    assertThat(records).filteredOn(record -> record.status() == Status.OK).hasSize(1000);
    assertThat(replaced).hasSize(evicted);
  }

  @Test
  void longAnswersOverTheCapMoveOffTheHeapAndChangeNoResult() {
    assembler = new LiveAssembler(Policy.DEFAULT, store, this, () -> 500_000);
    List<Events> requests = IntStream.range(0, 200).mapToObj(i -> new Events("r" + i)).toList();
    requests.forEach(request -> accept(request.start()));
    for (int i = 0; i < 600; i++) {
      for (Events request : requests) {
        accept(request.tokens(i, 100 + 20L * i));
      }
    }
    assertThat(store.entries).isNotEmpty();
    assertThat(accept(requests.get(0).tokens(3, 1))).isEqualTo(DUPLICATE);
    restart(Policy.DEFAULT);

    requests.forEach(request -> accept(request.end(20_000, request.id().equals("r0") ? 5 : 600)));

    assertThat(records)
        .hasSize(200)
        .allMatch(
            record -> record.status() == Status.OK && record.latency().maxGapMicros() == 20_000);
    assertThat(records).allMatch(record -> record.timeline().get(0).chunks() == record.chunks());
    assertThat(store.entries).hasSize(200);
  }

  @Test
  void endsWithLongTextCountTowardsTheCap() {
    assembler = new LiveAssembler(Policy.DEFAULT, store, this, () -> 100_000);
    var failure =
        new Outcome(
            Status.ERROR, null, "e".repeat(4000), StatedTokens.NONE, null, false, true, Map.of());

    IntStream.range(0, 100).forEach(i -> accept(new Events("r" + i).end(5, 0, failure)));

    assertThat(assembler.openRequests()).isLessThan(25);
  }

  @Test
  void aRepeatForALostRequestDoesNotReadItsTimeline() {
    accept(R.tokens(0, 100, new long[50_000]));
    run(700);
    long readBefore = store.bytesRead();

    assertThat(accept(R.tokens(40_000, 100))).isEqualTo(DUPLICATE);

    assertThat(store.bytesRead() - readBefore).isLessThan(300);
  }

  @Test
  void savingALongAnswerWritesOnlyWhatIsNew() {
    accept(R.start());
    int largest = 0;
    for (int i = 0; i < 5000; i++) {
      accept(R.tokens(i, 100 + 20L * i));
      StateWriter out = new StateWriter();
      assembler.writeChanges(out);
      largest = Math.max(largest, out.toBytes().length);
    }

    assertThat(largest).isLessThan(128);
  }

  private static Policy billingLostAt(String rate) {
    Rates rates = Rates.withFallbacks(new BigDecimal(rate), null, null, new BigDecimal(rate), null);
    PriceList prices =
        new PriceList(
            "USD",
            Set.of(Status.OK, Status.LOST),
            List.of(new PriceRule("all", Match.ALL, null, rates, List.of())));
    return new Policy(List.of(), List.of(), prices, Timeouts.DEFAULT, Duration.ofSeconds(10));
  }

  private void restart(Policy policy) {
    StateWriter out = new StateWriter();
    assembler.writeSnapshot(out);
    assembler = new LiveAssembler(policy, store, this, () -> Long.MAX_VALUE);
    assembler.replay(new StateReader(out.toBytes()));
  }

  private Disposition accept(Event event) {
    return assembler.accept(event, nowMicros);
  }

  private void run(int seconds) {
    for (int i = 0; i < seconds; i++) {
      nowMicros += 1_000_000;
      assembler.advanceTo(nowMicros);
    }
  }

  @Override
  public void arrived(Identity identity, long arrivalMicros) {
    arrivals++;
  }

  @Override
  public void closed(RequestRecord record, Retraction lost) {
    records.add(record);
    if (lost != null) {
      replaced.add(lost.record());
    }
  }

  @Override
  public void staged(LateStages stages, StageSamples samples) {}

  @Override
  public void evicted(int requests) {
    evicted += requests;
  }
}
