package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.route.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/** A server with a key of each role, and the data that the browser tests look at. */
final class DashboardServer implements AutoCloseable {
  static final String HOSTILE = "<img src=x onerror=alert(1)>&\"'/#?%";
  static final String OLD_RANGE = "from=2024-03-02T10:00:00Z&to=2024-03-02T10:01:00Z";

  private static final String FILES = "app/src/test/resources/dashboard/";

  final HttpCalls admin;
  private final Path folder;
  private final TachlineProcess process;

  DashboardServer(Path folder) throws IOException {
    this.folder = folder;
    String config = Peers.source(FILES + "config.yaml").toString();
    process =
        TachlineProcess.start(
            folder, "serve", "--port", "0", "--kafka-port", "0", "--config", config);
    try {
      admin = process.awaitReady().as("the-key-of-the-admin");
    } catch (IOException | RuntimeException | AssertionError e) {
      process.close();
      throw e;
    }
  }

  /**
   * Two requests of 2024, and a line that is rejected. Acme's stalls from 0.27 s to 1.27 s, while
   * the node prefills for a tenant whose every name is markup.
   */
  void sendOldFile() throws Exception {
    ObjectNode stalled = request("stalled", "acme", "2024-03-02T10:00:00Z", 250_000, 1_291_000);
    stalled.put("model", "old").put("use_case", "chat").put("input_tokens", 1_000_000);
    stalled.putArray("gaps_us").add(20_000).add(1_000_000).add(21_000);
    ObjectNode hostile = request(HOSTILE, HOSTILE, "2024-03-02T10:00:00.260Z", 990_000, 990_000);
    hostile.put("model", HOSTILE).put("use_case", HOSTILE).put("input_tokens", 20_000);
    hostile.put("trace_id", HOSTILE).putObject("labels").put("region", HOSTILE);
    hostile.putObject("stages_us").put("prefill", 970_000).put("<img src=x>", 5).put("toString", 5);
    ObjectNode rejected = stalled.deepCopy().put("request_id", "r").put("status", HOSTILE);

    admin.post("/v1/events", stalled + "\n" + hostile + "\n" + rejected);

    await()
        .atMost(TachlineProcess.PATIENCE)
        .until(() -> total(OLD_RANGE).at("/requests/total").asInt() == 2);
  }

  private static ObjectNode request(String id, String tenant, String time, int ttft, int e2e) {
    return Reply.object()
        .put("type", "request")
        .put("request_id", id)
        .put("tenant", tenant)
        .put("node", "old-node")
        .put("time", time)
        .put("ttft_us", ttft)
        .put("e2e_us", e2e)
        .put("output_tokens", 4);
  }

  /** Nine minutes up to now, which end in an incident. Returns once its alert fires. */
  void sendIncident() throws Exception {
    String fleet = Peers.source(FILES + "fleet.yaml").toString();
    try (TachlineProcess simulator =
        TachlineProcess.start(
            folder, "simulate", "--scenario", fleet, "--url", admin.url(), "--key", admin.key())) {
      assertThat(simulator.awaitExit()).as(simulator.err()).isZero();
    }
    awaitAlert("llama-70b");
    await().atMost(TachlineProcess.PATIENCE).until(this::hasStoredEverything);
  }

  /** Requests of the model "new", one a second up to {@code last}. Returns once they are stored. */
  void sendOfNewModel(String status, int count, Instant last) throws Exception {
    int expected = total("model=new").at("/requests/total").asInt() + count;
    StringBuilder events = new StringBuilder();
    for (int i = 0; i < count; i++) {
      ObjectNode event =
          request(status + i, "hooli", last.minusSeconds(i).toString(), 90_000, 150_000);
      events
          .append(event.put("model", "new").put("use_case", "chat").put("status", status))
          .append('\n');
    }
    assertThat(admin.post("/v1/events", events.toString()).status()).isEqualTo(202);
    await()
        .atMost(TachlineProcess.PATIENCE)
        .until(
            () ->
                total("model=new").at("/requests/total").asInt() == expected
                    && hasStoredEverything());
  }

  void awaitAlert(String model) {
    String firing = "/api/v1/alerts?kind=burn_rate&model=" + model;
    await()
        .atMost(TachlineProcess.PATIENCE)
        .until(() -> admin.get(firing).json().path("firing").asInt() > 0);
  }

  private boolean hasStoredEverything() throws Exception {
    JsonNode status = admin.get("/api/v1/status").json();
    int requests = admin.get("/api/v1/requests?limit=10000").json().path("requests").size();
    return status.path("open_requests").asInt() == 0
        && total("").at("/requests/total").asInt() == requests;
  }

  /** The summary of a selection, as one group. */
  JsonNode total(String query) throws Exception {
    return admin.get("/api/v1/summary?group_by=none&" + query).json().at("/groups/0");
  }

  @Override
  public void close() {
    process.close();
  }
}
