package dev.tachline.app.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowPart;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LateStagesTest {
  @Test
  void lateStagesReachTheRequestsOwnWindowOnceThroughRestarts() {
    var engine = new SimulatedEngine(Policy.DEFAULT, Long.MAX_VALUE, Long.MAX_VALUE);
    long arrival = engine.nowMicros();
    var who = new Attribution("llama", "acme", "gpu-1", "chat", Map.of(), null, "trace");
    var span = new Event.Stages("r", arrival + 90_000_000, Map.of("queue", 40_000L));
    engine.send(new Event.Start("r", arrival, who, 900L, Map.of()));
    engine.send(new Event.End("r", arrival + 5, 0, who, Outcome.of(Status.OK, StatedTokens.NONE)));
    engine.run(30);
    List<WindowKey> counted = engine.published.windows.stream().map(WindowPart::key).toList();
    engine.published.windows.clear();

    for (int copy = 0; copy < 2; copy++) {
      engine.send(span);
      engine.commit(false);
      engine.restart();
      engine.run(3);
    }

    assertThat(engine.published.windows)
        .extracting(WindowPart::key)
        .hasSize(2)
        .hasSameElementsAs(counted);
    assertThat(engine.published.windows)
        .allMatch(part -> part.late() && part.summary().requests() == 0)
        .allMatch(part -> part.summary().stages().get("queue").count() == 1);
    assertThat(engine.published.requests).hasSize(1);
    assertThat(engine.published.usage).hasSize(1);
  }
}
