package dev.tachline.app.topology;

import static dev.tachline.app.alerts.Requests.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.app.alerts.Requests;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.event.Event;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Alerts are about the present. */
public abstract class AlertsContract extends EngineContract {
  protected static final String HUNG_SOON = "alerts: {hung: {after: 2s}}\n";

  @Test
  void aBacklogAndABackfillPageNobodyButWhatStillHangsFires() {
    try (TestEngine pipeline = engine(HUNG_SOON)) {
      List<String> over = open(pipeline, "over");
      open(pipeline, "still");
      long hourAgo = TestTopics.nowMicros() - 3_600_000_000L;
      for (int i = 0; i < 50; i++) {
        pipeline.send(
            Requests.whole(
                "bad" + i, on("over", "acme"), Requests.SLOW_MILLIS, TestTopics.nowMicros()));
      }
      // Another instance's heartbeats go on meanwhile, so the backlog holds a hang second by
      // second.
      long start = TestTopics.nowMicros();
      for (int second = 1; second <= 22; second++) {
        long due = start + second * 1_000_000L;
        pipeline.await(() -> assertThat(TestTopics.nowMicros()).isGreaterThan(due));
        IntStream.range(0, TestTopics.PARTITIONS)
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

  protected static List<String> open(TestEngine pipeline, String node) {
    List<String> ids = IntStream.range(0, 6).mapToObj(i -> node + i).toList();
    long now = TestTopics.nowMicros();
    ids.forEach(
        id ->
            pipeline.send(
                Requests.start(id, on(node, "acme"), now), Requests.tokens(id, 0, 1, now)));
    return ids;
  }

  protected static void end(TestEngine pipeline, List<String> ids) {
    ids.forEach(id -> pipeline.send(Requests.end(id, 1, TestTopics.nowMicros())));
  }
}
