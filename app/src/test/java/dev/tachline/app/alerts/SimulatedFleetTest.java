package dev.tachline.app.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.scenario.Incident;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.gateway.simulate.Reporting;
import dev.tachline.gateway.simulate.Simulation;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The default rules against the simulator's fleet. */
class SimulatedFleetTest {
  private static final Duration ONSET = Duration.ofMinutes(4);
  private static final Incident.Scope NODE = new Incident.Scope(null, null, "llama-70b-2");

  @Test
  void aHealthyDayFiresNothing() {
    Scenario day = Scenario.DEFAULT.withDuration(Duration.ofDays(1)).withRate(0.25);
    assertThat(run(new Rig().beatingEvery(3), day).alerts).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"HUNG_NODE", "DEAD_NODE"})
  void aNodeThatStopsFiresWithinThirtySeconds(Incident.Kind kind) {
    Rig rig =
        run(
            new Rig(),
            Scenario.DEFAULT
                .withDuration(Duration.ofSeconds(90))
                .withIncidents(Incident.of(kind, Duration.ofMinutes(1), NODE)));
    assertThat(rig.news()).containsExactly("firing hung_requests");
    assertThat(rig.alerts.get(0).subject().node()).isEqualTo("llama-70b-2");
    assertThat(rig.alerts.get(0).facts().cause()).isEqualTo("capacity_down");
  }

  @ParameterizedTest
  @CsvSource({
    "ERRORS, 0.6, llama-70b, , max e2e > 1h",
    "SLOW_STAGE, 1, llama-70b, , max e2e > 1h",
    "TRAFFIC_UP, 5, llama-70b, , p95 ttft > 1s for 1m",
    "CAPACITY_DOWN, 0.9, llama-70b, , p95 ttft > 1s for 1m",
    "LONGER_PROMPTS, 3, llama-70b, , p50 ttft > 150ms for 1m",
    "CACHE_HITS_DOWN, 1, llama-70b, , p50 ttft > 85ms for 1m",
    "SLOW_DECODE, 2, llama-70b, , p50 tpot > 30ms for 1m",
    "PREFILL_INTERFERENCE, 20000, llama-70b, globex, p90 max_gap > 500ms for 1m",
    "KV_TRANSFER, 20, llama-8b, , p50 ttst > 100ms for 1m"
  })
  void aPlantedIncidentFiresWithItsCause(
      Incident.Kind kind, double size, String model, String tenant, String ceiling) {
    Incident incident =
        Incident.of(kind, ONSET, new Incident.Scope(model, tenant, null)).withSize(size);
    Rig rig =
        run(
            Configured.rig("alerts: {ceilings: ['" + ceiling + "']}"),
            Scenario.DEFAULT.withDuration(ONSET.plusMinutes(3)).withIncidents(incident));

    assertThat(rig.alerts)
        .isNotEmpty()
        .allSatisfy(
            alert -> {
              assertThat(Rig.secondsAt(alert.startedMicros())).isGreaterThan(ONSET.toSeconds());
              assertThat(alert.subject().model()).isEqualTo(model);
              assertThat(alert.facts().cause()).isIn(kind.key(), null);
            })
        .anyMatch(alert -> alert.facts().cause() != null);
  }

  private static Rig run(Rig rig, Scenario scenario) {
    Simulation simulation = new Simulation(scenario, Rig.START, Reporting.DEFAULT, rig::send);
    rig.withoutJournal()
        .run(
            (int) scenario.duration().toSeconds() - 1,
            () -> simulation.advanceTo(rig.now() + Rig.SECOND));
    return rig;
  }
}
