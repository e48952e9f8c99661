package dev.tachline.app.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.policy.Policy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What new SLOs do to an alert on their error budget. */
class ReloadedSlosTest {
  private Policy policy;
  private Rig rig;

  @BeforeEach
  void burnUntilItPages() {
    reload("{name: chat, objective: 0.99}");
    rig = new Rig(() -> policy, AlertRules.DEFAULT);
    rig.run(30, this::halfBad);
    assertThat(rig.news()).containsExactly("firing burn_rate");
  }

  @Test
  void anAlertThatStillHoldsIsNotRepeated() {
    reload("{name: chat, objective: 0.999}");
    rig.run(90, this::halfBad);

    assertThat(rig.news()).containsExactly("firing burn_rate");
  }

  @Test
  void anObjectiveThatAllowsTheMissesResolvesIt() {
    reload("{name: chat, objective: 0.1}");
    rig.run(90, this::halfBad);

    assertThat(rig.news()).containsExactly("firing burn_rate", "resolved burn_rate");
    assertThat(rig.alerts.get(1).resolution().expired()).isFalse();
  }

  @Test
  void theAlertOfAnSloThatIsGoneExpires() {
    reload("{name: batch, targets: {ttft: 1h}}");
    rig.run(90, this::halfBad);

    assertThat(rig.alerts).hasSize(2);
    assertThat(rig.alerts.get(1).resolution().expired()).isTrue();
  }

  private void reload(String slo) {
    policy = Configured.from("slos: [" + slo + "]").policy();
  }

  private void halfBad() {
    rig.finish(2, Requests.on("a", "acme"), 100);
    rig.finish(2, Requests.on("a", "acme"), 5000);
  }
}
