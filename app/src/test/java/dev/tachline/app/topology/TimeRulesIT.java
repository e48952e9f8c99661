package dev.tachline.app.topology;

import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.start;
import static dev.tachline.app.topology.TestPipeline.nowMicros;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.FreePort;
import dev.tachline.app.broker.EmbeddedBroker;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Count;
import dev.tachline.schemas.Topics;
import java.time.Duration;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** The rules of time on Kafka Streams. */
class TimeRulesIT extends TimeRulesContract {

  @Override
  protected TestEngine engine(String yaml) {
    return TestPipeline.configured(yaml, dir);
  }

  @Test
  void aBrokerOutageAgesNothing() {
    int port = FreePort.take();
    EmbeddedBroker broker = EmbeddedBroker.start(dir.resolve("kafka"), port, false);
    Map<String, String> kafka = Map.of("bootstrap.servers", broker.bootstrapServers());
    try (TestPipeline pipeline =
        new TestPipeline(
            kafka,
            Topics.DEFAULT,
            TestPipeline.quick(Policy.DEFAULT, LOST_SECONDS, LOST_SECONDS),
            dir)) {
      pipeline.start();
      pipeline.awaitClock(0);
      long begin = nowMicros();
      pipeline.send(start("quiet", begin));
      broker.close();
      long down = nowMicros();
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> nowMicros() > down + LOST_SECONDS * SECOND);
      broker = EmbeddedBroker.start(dir.resolve("kafka"), port, false);

      // Sent only once the log has heartbeats from after the outage, but not much later.
      pipeline.awaitHeartbeatAfter(nowMicros());
      pipeline.send(end("quiet", 0, begin + 9));

      pipeline.await(() -> assertThat(pipeline.out.count(Count.OK)).isEqualTo(1));
      assertThat(pipeline.out.requests).singleElement().returns(0, RequestRecord::revision);
    } finally {
      broker.close();
    }
  }
}
