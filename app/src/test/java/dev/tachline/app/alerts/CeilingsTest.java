package dev.tachline.app.alerts;

import static dev.tachline.app.alerts.Requests.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CeilingsTest {
  private static final Attribution A = on("a", "acme");

  private Rig rig = rig("p99 ttft > 500ms for 2m");

  private static Rig rig(String ceiling) {
    return Configured.rig("alerts:\n  burn: {enabled: false}\n  ceilings:\n    - " + ceiling);
  }

  @Test
  void firesOnceItHasLastedAndAcrossRestarts() {
    rig.run(60, () -> rig.finish(2, A, 100));
    rig.run(60, () -> rig.finish(2, A, 800));
    rig.restart(true);
    rig.run(55, () -> rig.finish(2, A, 800));
    rig.restart(false);
    assertThat(rig.alerts).isEmpty();
    rig.run(15, () -> rig.finish(2, A, 800));

    assertThat(rig.alerts.get(0).facts().summary())
        .isEqualTo("p99 ttft of llama is 800 ms over the last 1 min, above its ceiling of 500 ms.");
    rig.run(100, () -> rig.finish(2, A, 100));
    assertThat(rig.news()).containsExactly("firing ceiling", "resolved ceiling");
  }

  @Test
  void aShorterSpikeDoesNotFireThoughItLingersInThePercentile() {
    rig.run(90, () -> rig.finish(2, A, 800));
    rig.run(200, () -> rig.finish(2, A, 100));
    assertThat(rig.alerts).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "3600, 0"})
  void stagesThatComeAfterTheirRequestCountUnlessItIsFromABackfill(long ageSeconds, int alerts) {
    rig = rig("p90 stage.retrieval > 10ms");
    var traced = new Attribution("llama", "acme", "a", null, Map.of(), null, "trace");
    rig.run(
        20,
        () -> {
          String id = rig.nextId();
          long finish = rig.now() - ageSeconds * Rig.SECOND;
          rig.send(Requests.whole(id, traced, 100, finish));
          rig.run(1);
          rig.send(new Event.Stages(id, finish, Map.of("retrieval", 70_000L)));
        });

    assertThat(rig.alerts)
        .hasSize(alerts)
        .allSatisfy(alert -> assertThat(alert.facts().numbers()).containsEntry("value_ms", 70.0));
  }

  @Test
  void equalPasses() {
    rig.run(200, () -> rig.finish(2, A, 500));
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aCatchUpCountsTheTimeThatItHasAlreadyLasted() {
    rig.fallBehind(300);
    rig.run(280, () -> rig.finish(2, A, 800));
    assertThat(rig.alerts).isEmpty();
    rig.run(20, () -> rig.finish(2, A, 800));
    assertThat(rig.news()).containsExactly("firing ceiling");
  }

  @Test
  void canBeJudgedByNodeForSomeTenants() {
    rig = rig("{rule: p50 e2e > 1.5s, by: [node], match: {tenant: acme}}");
    rig.run(
        20,
        () -> {
          rig.finish(2, A, 800);
          rig.finish(9, on("b", "acme"), 100);
          rig.finish(2, on("c", "globex"), 800);
        });
    assertThat(rig.alerts).extracting(alert -> alert.subject().node()).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource({
    "ttft, 500",
    "e2e, 1000",
    "itl, 50",
    "ttst, 50",
    "max_gap, 50",
    "stage.retrieval, 70"
  })
  void watchesAnyMetricOrStage(String metric, double expectedMillis) {
    rig = rig("p90 " + metric + " > 10ms");
    rig.run(
        20,
        () -> {
          String id = rig.nextId();
          rig.send(
              new Event.Start(id, rig.now() - 1_000_000, A, null, Map.of("retrieval", 70_000L)));
          rig.send(Requests.tokens(id, 0, 11, rig.now()));
          rig.send(Requests.end(id, 11, rig.now()));
        });
    assertThat(rig.alerts)
        .extracting(alert -> alert.facts().numbers().get("value_ms"))
        .containsExactly(expectedMillis);
  }
}
