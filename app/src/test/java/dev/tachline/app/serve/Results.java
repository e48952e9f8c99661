package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.ExpectedSummary;
import dev.tachline.app.HttpCalls;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.core.ThrowingRunnable;

/** Waits for what a server makes of the events that it was sent. */
public final class Results {
  private Results() {}

  static Path caseFile(String name, String file) {
    return Path.of(System.getProperty("tachline.root"), "app/src/test/resources/cases", name, file);
  }

  public static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(TachlineProcess.PATIENCE)
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(assertion);
  }

  static void awaitSummaryOf(String caseName, HttpCalls server) throws IOException {
    ObjectNode expected =
        (ObjectNode) new ObjectMapper().readTree(caseFile(caseName, "expected.json").toFile());
    expected.remove("events");
    eventually(() -> ExpectedSummary.assertMatches(expected, server.get("/api/v1/summary").json()));
  }

  public static void awaitTally(HttpCalls server, int accepted, int duplicate, int rejected) {
    JsonNode expected =
        new ObjectMapper()
            .createObjectNode()
            .put("read", accepted + duplicate + rejected)
            .put("accepted", accepted)
            .put("duplicate", duplicate)
            .put("rejected", rejected);
    eventually(
        () -> assertThat(server.get("/api/v1/status").json().path("events")).isEqualTo(expected));
  }
}
