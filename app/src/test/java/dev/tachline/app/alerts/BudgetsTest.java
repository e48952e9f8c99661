package dev.tachline.app.alerts;

import static dev.tachline.app.alerts.Requests.FAST_MILLIS;
import static dev.tachline.app.alerts.Requests.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.event.Micros;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A request costs 0.1, which no double holds. The clock starts on 2 March at 10:00 UTC. */
class BudgetsTest {
  private static final String PRICES =
      "billing: {time_zone: Asia/Tokyo}\nprices: {rules: [{per_million: {input: 0.1, output: 0}}]}\n";

  private Rig rig;

  private static String budget(String monthly) {
    return PRICES + "alerts: {budgets: [{tenant: acme, monthly: " + monthly + "}]}";
  }

  @Test
  void reachingTheBudgetExactlyIsNotCrossingIt() {
    rig = Configured.rig(budget("0.3"));
    spend(3, "acme");
    spend(9, "globex");
    rig.restart(true);
    assertThat(rig.alerts).isEmpty();

    spend(1, "acme");
    assertThat(rig.news()).containsExactly("firing budget_exceeded");
    assertThat(rig.alerts.get(0).facts().summary())
        .isEqualTo("Tenant acme has spent 0.40 USD in 2026-03, over its budget of 0.30 USD.");
    assertThat(rig.alerts.get(0).facts().amounts()).containsEntry("spent", new BigDecimal("0.4"));
  }

  @Test
  void aBudgetSetInMidMonthCountsTheWholeMonth() {
    rig = Configured.rig(PRICES);
    spend(4, "acme");
    rig.restartWith(Configured.from(budget("0.3")).alerts().rules());
    rig.run(10);
    assertThat(rig.news()).containsExactly("firing budget_exceeded");
  }

  @Test
  void aMonthBeginsAndEndsInTheBillingZone() {
    rig = Configured.rig(budget("0.3"));
    rig.finish(9, on("a", "acme"), FAST_MILLIS, Micros.of(Instant.parse("2026-02-28T14:59:59Z")));
    rig.run(10);
    assertThat(rig.alerts).isEmpty();
    rig.finish(4, on("a", "acme"), FAST_MILLIS, Micros.of(Instant.parse("2026-02-28T15:00:00Z")));
    rig.run(10);

    rig.skip(Duration.between(Micros.toInstant(rig.now()), Instant.parse("2026-03-31T14:58:00Z")));
    rig.run(110);
    assertThat(rig.news()).containsExactly("firing budget_exceeded");
    rig.run(80);
    assertThat(rig.alerts.get(1).resolution().expired()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"25, 1", "30, 0"})
  void aDaysSpendIsProjectedOverTheTwentyNineThatAreLeft(String monthly, int alerts) {
    rig = Configured.rig(budget(monthly));
    spend(10, "acme");
    rig.run(100);
    assertThat(rig.alerts).as("minutes are no basis for a forecast").isEmpty();
    rig.skip(Duration.ofDays(1));
    rig.run(70);
    assertThat(rig.alerts)
        .hasSize(alerts)
        .allSatisfy(
            alert -> {
              assertThat(alert.kind()).isEqualTo(Alert.Kind.BUDGET_FORECAST);
              assertThat(alert.facts().amounts().get("forecast"))
                  .isBetween(new BigDecimal("29.1"), new BigDecimal("29.21"));
            });
  }

  private void spend(int requests, String tenant) {
    rig.finish(requests, on("a", tenant), FAST_MILLIS);
    rig.run(20);
  }
}
