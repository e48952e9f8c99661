package dev.tachline.app.peers;

import static dev.tachline.app.alerts.AlertTopic.firing;
import static dev.tachline.app.alerts.AlertTopic.resolved;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.FreePort;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.alerts.AlertTopic;
import dev.tachline.core.alert.Alert;
import dev.tachline.sinks.notify.Notifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("peers")
@SuppressWarnings("try") // Each works in the background, for as long as its block lasts.
class AlertmanagerIT {
  private final int port = FreePort.take();
  private final HttpCalls alertmanager = new HttpCalls("http://127.0.0.1:" + port);
  private final String section = "{alertmanagers: ['" + alertmanager.url() + "/']}";

  @TempDir Path dir;

  @Test
  void holdsWhatIsFiringThroughARestartOfEitherSide() throws Exception {
    try (AlertTopic topic = new AlertTopic()) {
      Alert a = firing("a");
      Alert b = firing("b \"é\" <x>");
      topic.publish(a, b);
      try (Notifier notifier = topic.notifier(section)) {
        try (PeerProcess first = start()) {
          await(() -> assertThat(nodes()).containsExactlyInAnyOrder("a", "b \"é\" <x>"));
          JsonNode held = alertmanager.get("/api/v2/alerts").json().get(0);
          assertThat(held.at("/labels/alertname").asText()).isEqualTo("TachlineHungRequests");
          assertThat(held.at("/annotations/tenants").asText()).isEqualTo("acme (5), globex (2)");
          assertThat(held.at("/annotations/hung_requests").asText()).isEqualTo("7");
        }
        // It keeps no alerts on disk, so only a resend can bring them back.
        try (PeerProcess second = start()) {
          await(() -> assertThat(nodes()).hasSize(2));
          notifier.close();
          topic.publish(resolved(b), firing("c"));
          try (Notifier restarted = topic.notifier(section)) {
            await(() -> assertThat(nodes()).containsExactlyInAnyOrder("a", "c"));
            topic.publish(resolved(a));
            await(() -> assertThat(nodes()).containsExactly("c"));
          }
        }
      }
    }
  }

  private PeerProcess start() throws IOException {
    Path config =
        Files.writeString(
            dir.resolve("alertmanager.yml"),
            "{route: {receiver: none}, receivers: [{name: none}]}");
    return PeerProcess.start(
            dir,
            Peers.program("prometheus-alertmanager"),
            "--config.file=" + config,
            "--storage.path=" + dir.resolve("data"),
            "--web.listen-address=127.0.0.1:" + port,
            "--cluster.listen-address=")
        .awaitOutput("Listening on");
  }

  private List<String> nodes() throws IOException, InterruptedException {
    return alertmanager.get("/api/v2/alerts").json().findValuesAsText("node");
  }

  private static void await(ThrowingRunnable assertions) {
    Awaitility.await().atMost(Duration.ofMinutes(2)).untilAsserted(assertions);
  }
}
