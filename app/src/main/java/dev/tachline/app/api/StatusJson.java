package dev.tachline.app.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.cli.Version;
import dev.tachline.app.reload.ConfigStatus;
import dev.tachline.app.route.Reply;
import dev.tachline.core.event.Fault;
import dev.tachline.sinks.StoreStatus;
import java.time.Duration;
import java.time.Instant;

/** The bodies of {@code /readyz} and {@code /api/v1/status}. */
final class StatusJson {
  private StatusJson() {}

  static ObjectNode readiness(ServerStatus server) {
    ObjectNode json = Reply.object().put("state", server.state().key());
    server.reasons().forEach(json.putArray("reasons")::add);
    return json;
  }

  static ObjectNode of(ServerStatus server) {
    ObjectNode json = readiness(server).put("version", Version.number());
    server.roles().forEach(json.putArray("roles")::add);
    json.put("simulated", server.simulated());
    json.put("streams_state", server.streamsState());
    json.putObject("lag")
        .put("streams_records", server.streamsLagRecords())
        .put("sink_records", server.sinkLagRecords());
    ConfigStatus status = server.config();
    ObjectNode config =
        json.putObject("config")
            .put("state", status.state())
            .put("digest", status.digest())
            .put("loaded_at", status.loadedAt().toString());
    status.faults().forEach(config.putArray("faults")::add);
    status.restartRequired().forEach(config.putArray("restart_required")::add);
    return json;
  }

  static ObjectNode of(ServerStatus server, StoreStatus stored, Instant now) {
    ObjectNode json = of(server);
    json.set("events", ReportJson.of(stored.events()));
    json.put("open_requests", stored.openRequests())
        .put("rerouted", stored.rerouted())
        .put("expired", stored.expired())
        .put("spilled_parts", stored.spilledParts());
    ObjectNode deadLetters = json.putObject("dead_letters");
    for (Fault fault : Fault.values()) {
      deadLetters.put(fault.key(), stored.deadLetters().getOrDefault(fault, 0L));
    }
    Instant clock = stored.clock();
    json.put("pipeline_clock", clock == null ? null : clock.toString())
        .put(
            "freshness_seconds",
            clock == null ? null : Math.max(0, Duration.between(clock, now).toMillis()) / 1e3);
    return json;
  }
}
