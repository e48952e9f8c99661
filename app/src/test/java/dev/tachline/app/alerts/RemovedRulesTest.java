package dev.tachline.app.alerts;

import static dev.tachline.app.alerts.Requests.FAST_MILLIS;
import static dev.tachline.app.alerts.Requests.SLOW_MILLIS;
import static dev.tachline.app.alerts.Requests.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.Alert;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An alert that ends with the settings that raised it must not read as a recovery. */
class RemovedRulesTest {
  private static final String PRICES = "prices: {rules: [{per_million: {input: 1, output: 0}}]}\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BURN_RATE | | burn: {enabled: false}",
        "BURN_RATE | burn: {tenants: [acme]} | ",
        "CEILING | ceilings: [p99 ttft > 1s] | ",
        "CEILING | ceilings: [p99 ttft > 1s] | ceilings: [{rule: p99 ttft > 1s, severity: ticket}]",
        "BUDGET_EXCEEDED | budgets: [{tenant: acme, monthly: 1}] | "
      })
  void anAlertOnFinishedRequestsExpires(Alert.Kind kind, String before, String after) {
    Rig rig = Configured.rig(alerts(before));
    rig.run(20, () -> rig.finish(2, on("a", "acme"), SLOW_MILLIS));

    rig.restartWith(Configured.from(alerts(after)).alerts().rules());
    rig.run(400, () -> rig.finish(2, on("a", "acme"), SLOW_MILLIS));

    assertThat(expiries(rig, kind)).containsExactly(true);
  }

  @Test
  void anAlertOnHungRequestsExpires() {
    Rig rig = new Rig();
    rig.open(5, on("a", "acme"), rig.now());
    rig.run(20);

    rig.restartWith(Configured.from(alerts("hung: {enabled: false}")).alerts().rules());
    rig.run(20);

    assertThat(expiries(rig, Alert.Kind.HUNG_REQUESTS)).containsExactly(true);
  }

  @Test
  void anAlertOnSilenceExpires() {
    Rig rig = Configured.rig(alerts("silent: {after: 4s}"));
    rig.run(30, () -> rig.finish(5, on("a", "acme"), FAST_MILLIS));
    rig.run(20);

    rig.restartWith(Configured.from(alerts("silent: {enabled: false}")).alerts().rules());
    rig.run(20);

    assertThat(expiries(rig, Alert.Kind.SILENT)).containsExactly(true);
  }

  private static String alerts(String settings) {
    return PRICES + (settings == null ? "" : "alerts: {" + settings + "}");
  }

  /** For each alert of a kind that was resolved, whether it expired. */
  private static List<Boolean> expiries(Rig rig, Alert.Kind kind) {
    return rig.alerts.stream()
        .filter(alert -> alert.kind() == kind && !alert.firing())
        .map(alert -> alert.resolution().expired())
        .toList();
  }
}
