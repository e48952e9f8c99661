package dev.tachline.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.topology.AlertsContract;
import dev.tachline.app.topology.TestEngine;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Subject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Alerts from Flink. */
class FlinkAlertsIT extends AlertsContract {
  @Override
  protected TestEngine engine(String yaml) {
    return new FlinkEngine(yaml, dir);
  }

  @Test
  void anAlertFiresOnceAcrossASavepointAndThenResolves() {
    try (TestEngine pipeline = engine(HUNG_SOON)) {
      pipeline.start();
      pipeline.awaitClock(0);
      List<String> ids = open(pipeline, "a");
      pipeline.await(() -> assertThat(pipeline.alerts).hasSize(1));
      Alert fired = pipeline.alerts.get(0);
      assertThat(fired.subject()).isEqualTo(Subject.lane("llama", "a"));

      pipeline.stop();
      pipeline.start();
      pipeline.awaitClock(1);
      end(pipeline, ids);

      pipeline.await(
          () ->
              assertThat(pipeline.alerts)
                  .extracting(Alert::state)
                  .containsExactly("firing", "resolved"));
      assertThat(pipeline.alerts.get(1).id()).isEqualTo(fired.id());
    }
  }
}
