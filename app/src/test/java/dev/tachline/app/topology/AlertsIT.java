package dev.tachline.app.topology;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.TestBroker;
import dev.tachline.app.alerts.Alerting;
import dev.tachline.app.route.Endpoint;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Subject;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Alerts from the real topology, on a real broker. */
@Tag("slow")
class AlertsIT extends AlertsContract {
  @Override
  protected TestEngine engine(String yaml) {
    return TestPipeline.configured(yaml, dir);
  }

  @Test
  void aHungNodeFiresWhileItHangsOnlyOnceAcrossARestartAndThenResolves() {
    try (TestPipeline pipeline = TestPipeline.configured(HUNG_SOON, dir);
        Alerting alerting =
            new Alerting(
                List.of(),
                TestBroker.shared().clientSettings(),
                pipeline.topics,
                pipeline.wire,
                new SimpleMeterRegistry())) {
      Endpoint route = Alerting.endpoints(() -> Optional.of(alerting)).get(0);
      pipeline.start();
      pipeline.awaitClock(0);
      List<String> ids = open(pipeline, "a");
      pipeline.await(() -> assertThat(pipeline.alerts).hasSize(1));
      assertThat(pipeline.out.requests).isEmpty();
      assertThat(pipeline.alerts.get(0).subject()).isEqualTo(Subject.lane("llama", "a"));
      pipeline.await(() -> assertThat(get(route).get("firing").asInt()).isEqualTo(1));

      pipeline.stop("first");
      pipeline.start();
      pipeline.awaitClock(1);
      end(pipeline, ids);
      pipeline.await(
          () ->
              assertThat(pipeline.alerts)
                  .extracting(Alert::state)
                  .containsExactly("firing", "resolved"));
      assertThat(pipeline.alerts.get(1).id()).isEqualTo(pipeline.alerts.get(0).id());
      assertThat(pipeline.alerts.get(1).startedMicros())
          .isEqualTo(pipeline.alerts.get(0).startedMicros());
    }
  }

  private static JsonNode get(Endpoint route) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    route.answer(List.of()).body().writeTo(body);
    return new ObjectMapper().readTree(body.toByteArray());
  }
}
