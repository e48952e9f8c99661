package dev.tachline.flink;

import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.topology.TestEngine;
import dev.tachline.app.topology.TimeRulesContract;
import dev.tachline.core.summary.Count;
import org.junit.jupiter.api.Test;

/** The rules of time on Flink, which has no watermark to wait for. */
class FlinkTimeRulesIT extends TimeRulesContract {
  @Override
  protected TestEngine engine(String yaml) {
    return new FlinkEngine(yaml, dir);
  }

  @Test
  void requestsTimeOutWhileOnePartitionIsBusyAndWhileAllAreIdle() {
    try (TestEngine pipeline = engine(quick(2, 2))) {
      pipeline.start();
      // Enough of them that every partition has some.
      for (int i = 0; i < 20; i++) {
        pipeline.send(start("early-" + i, nowMicros()));
      }
      pipeline.await(
          () -> {
            pipeline.send(instant("busy", "busy", nowMicros()));
            assertThat(pipeline.out.count(Count.LOST)).isEqualTo(20);
          });

      pipeline.send(start("last", nowMicros()));

      pipeline.await(() -> assertThat(pipeline.out.count(Count.LOST)).isEqualTo(21));
    }
  }
}
