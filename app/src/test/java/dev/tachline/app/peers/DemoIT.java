package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** It needs no peer, but takes too long for every build. */
@Tag("peers")
class DemoIT {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  @TempDir Path folder;

  @Test
  void fillsItselfAlertsExplainsAndStartsAfresh() throws Exception {
    try (TachlineProcess demo = start()) {
      HttpCalls http = demo.awaitReady();
      await().atMost(PATIENCE).until(() -> demo.out().contains(http.url()));

      assertThat(demo.out()).contains("simulated");
      assertThat(http.get("/api/v1/status").json().path("simulated").asBoolean()).isTrue();
      JsonNode all = http.get("/api/v1/summary?group_by=none").json().at("/groups/0");
      assertThat(all.at("/requests/total").asInt()).isBetween(20_000, 25_000);
      assertThat(all.at("/cost/unpriced_requests").asInt()).isZero();
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(
              () -> {
                JsonNode alert = http.get("/api/v1/alerts").json().at("/alerts/0");
                assertThat(alert.path("model").asText()).isEqualTo("qwen-coder");
                JsonNode why =
                    http.get("/api/v1/explain?at=" + alert.path("started_at").asText()).json();
                assertThat(why.at("/findings/0/node").asText()).isEqualTo("qwen-coder-2");
              });
      assertThat(demo.terminate()).isZero();
    }
    try (TachlineProcess again = start()) {
      assertThat(again.awaitReady().get("/api/v1/alerts").json().path("alerts")).isEmpty();
      assertThat(again.terminate()).as("stopped while loading").isZero();
    }
    try (TachlineProcess real =
        TachlineProcess.start(
            folder, "serve", "--port=0", "--kafka-port=0", "--data-dir=tachline-demo")) {
      assertThat(real.awaitExit()).isEqualTo(1);
      assertThat(real.err()).contains("simulated");
    }
  }

  private TachlineProcess start() throws IOException {
    return TachlineProcess.start(folder, "demo", "--port=0", "--kafka-port=0");
  }
}
