package dev.tachline.app.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.judge.Judge;
import dev.tachline.core.alert.report.Census;
import dev.tachline.core.assembly.Disposition;
import dev.tachline.core.event.Micros;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The first release's saved state, both as a journal's changes and as a snapshot. */
class ReleasedStateTest {
  static Stream<Named<RestoredTasks>> forms() throws IOException {
    List<Release.TopicRecord> records = Release.records(Release.file(Release.RECORDS));
    List<Release.TopicRecord> snapshots = Release.records(Release.file(Release.SNAPSHOTS));
    return Stream.of(
        Named.of("changes", new RestoredTasks(records, List.of())),
        Named.of("snapshot", new RestoredTasks(records, snapshots)));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void anOpenRequestIsFinishedAndAClosedOneIsRemembered(RestoredTasks tasks) {
    PartitionJoin join = tasks.join(0).join();

    assertThat(end(join, "paid", 4)).isEqualTo(Disposition.DUPLICATE);
    assertThat(end(join, "running", 2)).isEqualTo(Disposition.ACCEPTED);

    assertThat(tasks.closed).extracting(RequestRecord::requestId).containsExactly("running");
    assertThat(tasks.closed.get(0).latency().ttftMicros()).isEqualTo(100_000);
    assertThat(tasks.closed.get(0).latency().maxGapMicros()).isEqualTo(30_000);
    assertThat(tasks.closed.get(0).tokens().input()).isEqualTo(1_000_000);
  }

  @ParameterizedTest
  @MethodSource("forms")
  void aLostRequestIsRevised(RestoredTasks tasks) {
    assertThat(end(tasks.join(1).join(), "lost", 2)).isEqualTo(Disposition.ACCEPTED);

    assertThat(tasks.closed).extracting(RequestRecord::revision).containsExactly(1);
    assertThat(tasks.closed.get(0).latency().ttftMicros()).isEqualTo(400_000);
  }

  @ParameterizedTest
  @MethodSource("forms")
  void theMergeTakesItsState(RestoredTasks tasks) {
    assertThatNoException().isThrownBy(tasks::merge);
  }

  @ParameterizedTest
  @MethodSource("forms")
  void theFiringAlertsEndInTheNextMonth(RestoredTasks tasks) {
    Judge judge = tasks.judge();
    Instant july = Instant.parse("2021-07-01T00:00:00Z");

    for (int second = 0; second < 90; second++) {
      long micros = Micros.of(july.plusSeconds(second));
      judge.add(new Census(0, 2, micros, Map.of()), micros);
      judge.add(new Census(1, 2, micros, Map.of()), micros);
    }

    assertThat(tasks.alerts)
        .filteredOn(alert -> alert.kind() == Alert.Kind.BUDGET_EXCEEDED)
        .extracting(alert -> alert.state() + " " + alert.facts().summary())
        .singleElement(InstanceOfAssertFactories.STRING)
        .startsWith("resolved Tenant acme has spent 2.00 USD in 2021-06");
    assertThat(tasks.alerts)
        .filteredOn(alert -> alert.kind() == Alert.Kind.CEILING)
        .extracting(alert -> alert.state() + " " + alert.facts().summary())
        .singleElement(InstanceOfAssertFactories.STRING)
        .startsWith("resolved p95 e2e of");
  }

  private static Disposition end(PartitionJoin join, String id, int chunks) {
    String end =
        "{\"type\":\"end\",\"request_id\":\"%s\",\"time\":\"2021-04-02T10:00:01Z\",\"chunks\":%d}"
            .formatted(id, chunks);
    return join.accept(EventJson.parse(end.getBytes(UTF_8)), join.progress().clockMicros());
  }
}
