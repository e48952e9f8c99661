package dev.tachline.app.alerts;

import static dev.tachline.app.alerts.Requests.FAST_MILLIS;
import static dev.tachline.app.alerts.Requests.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Subject;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SilenceTest {
  private final Rig rig = new Rig().withoutJournal();

  @Test
  void aBusyNodeThatFallsSilentIsATicketUntilItReturns() {
    rig.run(700, () -> serve("a", "b"));
    rig.restart(true);
    rig.run(130, () -> serve("a"));
    assertThat(rig.alerts)
        .extracting(Alert::kind, Alert::severity, Alert::subject)
        .containsExactly(
            tuple(Alert.Kind.SILENT, Alert.Severity.TICKET, Subject.lane("llama", "b")));
    rig.run(20, () -> serve("a", "b"));
    assertThat(rig.alerts.get(1).resolution().expired()).isFalse();
  }

  @Test
  void aWholeModelIsOnePageAndOneThatIsRetiredExpires() {
    rig.run(700, () -> serve("a", "b"));
    rig.run(4000);
    assertThat(rig.news()).containsExactly("firing silent", "resolved silent");
    assertThat(rig.alerts.get(0).severity()).isEqualTo(Alert.Severity.PAGE);
    assertThat(rig.alerts.get(1).resolution().expired()).isTrue();
  }

  @Test
  void aModelThatWasAlwaysSparseIsLeftAlone() {
    for (int i = 0; i < 40; i++) {
      serve("a");
      rig.run(45);
    }
    rig.run(3600);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aShortBurstIsNoPromiseOfMore() {
    rig.run(120, () -> serve("a"));
    rig.run(900);
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aRegularPauseIsLearned() {
    for (int i = 0; i < 4; i++) {
      rig.run(700, () -> serve("a"));
      rig.run(1100);
    }
    assertThat(rig.alerts).filteredOn(Alert::firing).hasSize(2);
  }

  @Test
  void thePipelinesOwnOutageIsNoSilence() {
    rig.run(700, () -> serve("a"));
    rig.skip(Duration.ofMinutes(20));
    rig.run(60);
    rig.run(60, () -> serve("a"));
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void aBackfillDoesNotKeepADeadModelAlive() {
    rig.run(700, () -> serve("a"));
    rig.run(
        130, () -> rig.finish(1, on("a", "acme"), FAST_MILLIS, rig.now() - 86_400 * Rig.SECOND));
    assertThat(rig.news()).containsExactly("firing silent");
  }

  private void serve(String... nodes) {
    Stream.of(nodes).forEach(node -> rig.finish(1, on(node, "acme"), FAST_MILLIS));
  }
}
