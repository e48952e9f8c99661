package dev.tachline.app.alerts;

import static dev.tachline.app.alerts.Requests.on;
import static dev.tachline.app.alerts.Rig.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.event.Attribution;
import org.junit.jupiter.api.Test;

class RoutingSignalTest {
  private static final Attribution A = on("a", "acme");

  private final Rig rig = new Rig();

  @Test
  void givesEachNodesFigures() {
    rig.run(
        20,
        () -> {
          rig.finish(9, A, 100);
          rig.finish(1, A, 2000);
          rig.finish(1, on("b", "acme"), 300);
        });
    rig.open(3, A, rig.now());
    rig.run(1);

    assertThat(node("a").at("/ttft_ms/count").asInt()).isEqualTo(200);
    assertThat(node("a").at("/ttft_ms/moving_average").asDouble()).isEqualTo(290);
    assertThat(node("a").at("/ttft_ms/p95").asDouble()).isCloseTo(2000, within(6.0));
    assertThat(node("a").at("/goodput/ratio").asDouble()).isEqualTo(0.9);
    assertThat(node("a").get("open_requests").asInt()).isEqualTo(3);
    assertThat(node("b").at("/ttft_ms/moving_average").asDouble()).isEqualTo(300);
  }

  @Test
  void aTtftCountsOnceAndAsSoonAsTheFirstTokenComes() {
    String id = rig.open(1, A, rig.now() - 400_000).get(0);
    rig.send(Requests.tokens(id, 0, 1, rig.now()));
    rig.run(1);
    assertThat(node("a").at("/ttft_ms/p95").asDouble()).isEqualTo(400);
    rig.send(Requests.tokens(id, 1, 1, rig.now()));
    rig.run(1);
    rig.send(Requests.end(id, 2, rig.now()));
    rig.run(1);
    assertThat(node("a").at("/ttft_ms/count").asInt()).isEqualTo(1);
  }

  @Test
  void aHungNodeDoesNotLookFast() {
    rig.run(60, () -> rig.finish(2, A, 100));
    rig.open(10, A, rig.now()).forEach(id -> rig.send(Requests.tokens(id, 0, 1, rig.now())));
    rig.run(6);
    assertThat(node("a").get("stalled").asBoolean()).isTrue();
    assertThat(node("a").get("overdue_requests").asInt()).isEqualTo(10);
    assertThat(node("a").at("/ttft_ms/moving_average").asDouble()).isGreaterThan(1000);
    assertThat(node("a").at("/ttft_ms/p95").asDouble()).isGreaterThan(4000);
    rig.run(120);
    assertThat(node("a").at("/goodput/ratio").asDouble(1)).isZero();
  }

  @Test
  void aBackfillChangesNothing() {
    rig.run(10, () -> rig.finish(1, A, 100));
    rig.finish(500, A, 9000, rig.now() - 300 * SECOND);
    rig.open(50, on("old", "acme"), rig.now() - 300 * SECOND);
    rig.run(2);
    assertThat(node("a").at("/ttft_ms/p95").asDouble()).isEqualTo(100);
    assertThat(rig.routing.answer(null, null, rig.now()).get("nodes")).hasSize(1);
  }

  @Test
  void saysWhenItIsStale() {
    assertThat(rig.routing.answer(null, null, rig.now() + SECOND).get("stale").asBoolean())
        .isFalse();
    JsonNode late = rig.routing.answer(null, null, rig.now() + 30 * SECOND);
    assertThat(late.get("stale").asBoolean()).isTrue();
    assertThat(late.get("freshness_seconds").asDouble()).isEqualTo(30);
    assertThat(new RoutingRoute().answer(null, null, rig.now()).get("stale").asBoolean()).isTrue();
  }

  private JsonNode node(String name) {
    return rig.routing.answer("llama", name, rig.now()).get("nodes").get(0);
  }
}
