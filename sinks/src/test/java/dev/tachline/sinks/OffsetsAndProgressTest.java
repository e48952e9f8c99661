package dev.tachline.sinks;

import static dev.tachline.sinks.Samples.NOON;
import static dev.tachline.sinks.Samples.NOON_MICROS;
import static dev.tachline.sinks.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.event.Tally;
import dev.tachline.sinks.OffsetTable.Advance;
import dev.tachline.sinks.OffsetTable.Position;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class OffsetsAndProgressTest extends StoreFixture {
  private static final TopicPartition FIRST = new TopicPartition("t.requests", 0);
  private static final TopicPartition SECOND = new TopicPartition("t.requests", 1);
  private static final Position START = new Position("id", 0);

  @Test
  void aSinkThatFellBehindStoresNothing() {
    store.begin(Map.of(FIRST, START, SECOND, START));
    assertThat(store.write(Samples.batch(request("a")), List.of(new Advance(SECOND, START, 1))))
        .isPresent();

    Optional<Store.Written> stored =
        store.write(
            Samples.batch(request("a"), request("b")),
            List.of(new Advance(FIRST, START, 1), new Advance(SECOND, START, 1)));

    assertThat(stored).isEmpty();
    assertThat(total().requests()).isEqualTo(1);
    assertThat(store.positions()).isEqualTo(Map.of(FIRST, START, SECOND, new Position("id", 1)));
  }

  @Test
  void aLateStarterDoesNotResetAPosition() {
    store.begin(Map.of(FIRST, new Position("id", 9)));
    store.begin(Map.of(FIRST, START));

    assertThat(store.positions()).isEqualTo(Map.of(FIRST, new Position("id", 9)));
  }

  @Test
  void aSinkThatStillReadsAReplacedTopicDoesNotMarkTheNewOnesPosition() {
    store.begin(Map.of(FIRST, new Position("new", 9)));

    assertThat(markPastTheEnd("old")).isFalse();
    assertThat(store.positions()).isEqualTo(Map.of(FIRST, new Position("new", 9)));

    assertThat(markPastTheEnd("new")).isTrue();
    assertThat(store.positions().get(FIRST).wasPastTheEnd()).isTrue();
  }

  private boolean markPastTheEnd(String topicId) {
    return store.write(transaction -> OffsetTable.markPastTheEnd(transaction, FIRST, topicId));
  }

  @Test
  void aWriteThatFailsHalfWayLeavesNoTraceAndCanBeRepeated() {
    store.begin(Map.of(FIRST, START));
    Batch batch = Samples.batch(request("a"));
    List<Advance> advance = List.of(new Advance(FIRST, START, 1));
    execute("ALTER TABLE pending_parts RENAME TO away");

    assertThatThrownBy(() -> store.write(batch, advance)).isInstanceOf(StoreException.class);
    assertThat(store.request("a")).isEmpty();

    execute("ALTER TABLE away RENAME TO pending_parts");
    assertThat(store.write(batch, advance)).isPresent();
    assertThat(store.request("a")).isPresent();
  }

  @Test
  void rowsThatTheDatabaseRefusesDoNotMoveTheOffset() {
    store.begin(Map.of(FIRST, START));
    execute("ALTER TABLE requests ALTER use_case SET NOT NULL");

    assertThatThrownBy(
            () -> store.write(Samples.batch(request("a")), List.of(new Advance(FIRST, START, 1))))
        .isInstanceOf(StoreException.class);
    assertThat(store.positions()).isEqualTo(Map.of(FIRST, START));
  }

  @Test
  void statusAddsUpTheLatestProgressOfEachPartition() {
    assertThat(store.status()).isEqualTo(new StoreStatus(Tally.ZERO, 0, 0, 0, 0, null, Map.of()));

    write(Samples.progress(0, 1, 10));
    write(Samples.progress(1, NOON_MICROS, 100));
    write(Samples.progress(0, NOON_MICROS + 5, 20));

    assertThat(store.status())
        .isEqualTo(new StoreStatus(new Tally(120, 4, 6), 8, 10, 12, 14, NOON, Map.of()));
  }

  @Test
  void metersShowTheStoredTotalsAndHoldThemInAnOutage() {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    new StoreMetrics(store).bindTo(meters);
    write(Samples.progress(0, NOON_MICROS, 10));

    assertThat(
            meters.getMeters().stream()
                .map(
                    meter ->
                        meter.getId().getName()
                            + " "
                            + meter.getId().getTag("outcome")
                            + " "
                            + meter.measure().iterator().next().getValue()))
        .containsExactlyInAnyOrder(
            "tachline.events accepted 10.0",
            "tachline.events duplicate 2.0",
            "tachline.events rejected 3.0",
            "tachline.events.rerouted null 4.0",
            "tachline.events.expired null 5.0",
            "tachline.parts.spilled null 6.0",
            "tachline.pipeline.clock null " + (double) NOON.getEpochSecond(),
            "tachline.requests.open null 7.0");
    store.close();
    assertThat(meters.get("tachline.events").tag("outcome", "accepted").functionCounter().count())
        .isEqualTo(10);
  }
}
