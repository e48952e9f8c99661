package dev.tachline.app.topology;

import static dev.tachline.app.alerts.Requests.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.TestBroker;
import dev.tachline.app.alerts.Alerting;
import dev.tachline.app.alerts.Configured;
import dev.tachline.app.alerts.Requests;
import dev.tachline.app.route.Endpoint;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Alerts from the real topology, on a real broker. */
@Execution(ExecutionMode.CONCURRENT)
class AlertsIT {
  @TempDir Path dir;

  @Test
  void aHungNodeFiresWhileItHangsOnlyOnceAcrossARestartAndThenResolves() {
    try (TestPipeline pipeline = pipeline();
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

  @Test
  void aBacklogAndABackfillPageNobodyButWhatStillHangsFires() {
    try (TestPipeline pipeline = pipeline()) {
      List<String> over = open(pipeline, "over");
      open(pipeline, "still");
      long hourAgo = TestPipeline.nowMicros() - 3_600_000_000L;
      for (int i = 0; i < 50; i++) {
        pipeline.send(
            Requests.whole(
                "bad" + i, on("over", "acme"), Requests.SLOW_MILLIS, TestPipeline.nowMicros()));
      }
      // Another instance's heartbeats go on meanwhile, so the backlog holds a hang second by
      // second.
      long start = TestPipeline.nowMicros();
      for (int second = 1; second <= 22; second++) {
        long due = start + second * 1_000_000L;
        pipeline.await(() -> assertThat(TestPipeline.nowMicros()).isGreaterThan(due));
        IntStream.range(0, TestPipeline.PARTITIONS)
            .forEach(
                partition ->
                    pipeline.sendRaw(
                        partition, null, pipeline.wire.encodeEvent(new Event.Heartbeat(due))));
        if (second == 7) {
          end(pipeline, over);
        }
      }
      for (int i = 0; i < 50; i++) {
        pipeline.send(
            Requests.whole("old" + i, on("old", "acme"), Requests.SLOW_MILLIS, hourAgo),
            Requests.start("cut" + i, on("old", "acme"), hourAgo));
      }
      pipeline.start();
      pipeline.await(() -> assertThat(pipeline.alerts).isNotEmpty());
      pipeline.awaitClock(5);
      assertThat(pipeline.alerts)
          .extracting(Alert::kind, alert -> alert.subject().node())
          .containsExactly(tuple(Alert.Kind.HUNG_REQUESTS, "still"));
    }
  }

  private TestPipeline pipeline() {
    TestPipeline pipeline = new TestPipeline(Policy.DEFAULT, dir);
    pipeline.rules = Configured.from("alerts: {hung: {after: 2s}}").alerts().rules();
    return pipeline;
  }

  private static List<String> open(TestPipeline pipeline, String node) {
    List<String> ids = IntStream.range(0, 6).mapToObj(i -> node + i).toList();
    long now = TestPipeline.nowMicros();
    ids.forEach(
        id ->
            pipeline.send(
                Requests.start(id, on(node, "acme"), now), Requests.tokens(id, 0, 1, now)));
    return ids;
  }

  private static void end(TestPipeline pipeline, List<String> ids) {
    ids.forEach(id -> pipeline.send(Requests.end(id, 1, TestPipeline.nowMicros())));
  }

  private static JsonNode get(Endpoint route) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    route.answer(List.of()).body().writeTo(body);
    return new ObjectMapper().readTree(body.toByteArray());
  }
}
