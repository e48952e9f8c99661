package dev.tachline.app.send;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatchUpTest {
  private static ObjectNode status(String clock, double freshness) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("pipeline_clock", clock)
        .put("freshness_seconds", freshness);
  }

  @Test
  void waitsUntilThePipelinesClockPassesTheServersPresent() throws InterruptedException {
    Deque<JsonNode> answers =
        new ArrayDeque<>(
            List.of(
                status(null, 0),
                status("2001-01-01T00:00:00Z", 30),
                status("2001-01-01T00:00:31Z", 1),
                status("2001-01-01T00:00:32Z", 1)));

    assertThat(CatchUp.await(answers::remove, Duration.ofMinutes(1))).isTrue();
    assertThat(answers).isEmpty();
  }

  @Test
  void waitsForTheSinkToo() throws InterruptedException {
    ObjectNode lagging = status("2001-01-01T00:00:09Z", 1);
    lagging.putObject("lag").put("sink_records", 5000);
    Deque<JsonNode> answers =
        new ArrayDeque<>(
            List.of(status("2001-01-01T00:00:00Z", 1), lagging, status("2001-01-01T00:00:09Z", 1)));

    assertThat(CatchUp.await(answers::remove, Duration.ofMinutes(1))).isTrue();
    assertThat(answers).isEmpty();
  }

  @Test
  void givesUpOnAPipelineThatStaysBehind() throws InterruptedException {
    assertThat(CatchUp.await(() -> status("2001-01-01T00:00:00Z", 30), Duration.ZERO)).isFalse();
  }

  @Test
  void doesNotWaitWithoutAStatus() throws InterruptedException {
    assertThat(CatchUp.await(MissingNode::getInstance, Duration.ZERO)).isTrue();
  }
}
