package dev.tachline.app.alerts;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.alert.fleet.Lane;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.event.Micros;
import dev.tachline.core.routing.RoutingBoard;
import dev.tachline.core.routing.Signal;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code GET /api/v1/routing}, from memory. The signals are worked out once a second at most. */
final class RoutingRoute {

  private static final double STALE_SECONDS = 10;

  private final RoutingBoard board = new RoutingBoard();
  private Snapshot snapshot = new Snapshot(0, List.of());

  private record Snapshot(long clockMicros, List<Signal> signals) {}

  /** Takes a record of the reports topic. */
  void add(byte[] value) {
    Report report = Report.decode(value);
    synchronized (this) {
      board.add(report);
    }
  }

  private synchronized Snapshot snapshot() {
    if (snapshot.clockMicros() != board.clockMicros()) {
      snapshot = new Snapshot(board.clockMicros(), board.signals());
    }
    return snapshot;
  }

  static Endpoint over(Supplier<RoutingRoute> route) {
    return Endpoint.get(
            "/api/v1/routing",
            Access.OPERATORS,
            "Recent TTFT, goodput and open requests by model and node.")
        .takes("model", "node")
        .answerPromptly(
            call ->
                Reply.json(
                    route
                        .get()
                        .answer(call.text("model"), call.text("node"), Micros.of(Instant.now()))));
  }

  ObjectNode answer(@Nullable String model, @Nullable String node, long nowMicros) {
    Snapshot latest = snapshot();
    Double ageSeconds =
        latest.clockMicros() == 0
            ? null
            : Math.rint((double) Math.max(0, nowMicros - latest.clockMicros()) / 1000) / 1000;
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("as_of", time(latest.clockMicros()))
            .put("freshness_seconds", ageSeconds)
            .put("stale", ageSeconds == null || ageSeconds > STALE_SECONDS)
            .put("window_seconds", Lane.MEMORY.toSeconds());
    ArrayNode nodes = json.putArray("nodes");
    for (Signal signal : latest.signals()) {
      if ((model == null || model.equals(signal.model()))
          && (node == null || node.equals(signal.node()))) {
        write(nodes.addObject(), signal);
      }
    }
    return json;
  }

  private static void write(ObjectNode json, Signal signal) {
    json.put("model", signal.model()).put("node", signal.node());
    json.putObject("ttft_ms")
        .put("count", signal.ttftSamples())
        .put("moving_average", millis(signal.ttftAverageMicros()))
        .put("p95", millis(signal.ttftP95Micros()));
    json.putObject("goodput").put("eligible", signal.eligible()).put("ratio", signal.goodput());
    json.put("open_requests", signal.open())
        .put("overdue_requests", signal.overdue())
        .put("stalled", signal.stalled())
        .put("last_event_at", time(signal.lastEventMicros()));
  }

  private static @Nullable Double millis(@Nullable Double micros) {
    return micros == null ? null : Math.rint(micros) / 1000;
  }

  private static @Nullable String time(long micros) {
    return micros == 0 ? null : Micros.toInstant(micros).toString();
  }
}
