package dev.tachline.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TachlineProcess;
import dev.tachline.app.api.QueriedServer.Run;
import dev.tachline.core.event.Fault;
import dev.tachline.gateway.publish.RejectionJson;
import dev.tachline.gateway.read.Rejection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code tachline dead-letters}. */
abstract class DeadLetterChecks {
  private final QueriedServer server;
  private final Path folder;

  DeadLetterChecks(QueriedServer server, Path folder) {
    this.server = server;
    this.folder = folder;
  }

  @Test
  void whatWouldNowBeAcceptedIsReplayedAndCountsOnce() throws Exception {
    String event =
        "{\"type\":\"request\",\"request_id\":\"early\",\"time\":\"2026-04-01T00:00:00Z\",\"model\":\"replayed\"}";
    reject(Fault.FUTURE, "Was ahead.", event, 0);
    reject(Fault.FUTURE, "Was ahead.", event, 0);
    reject(Fault.FUTURE, "Was ahead.", event, 1_000_000);
    reject(Fault.FUTURE, "Was ahead.", event.replace("2026", "2999"), 0);
    server.awaitValue("/api/v1/status", "/dead_letters/future", "4");

    assertThat(replay("--dry-run").out()).contains("Would replay 2");
    assertThat(replay("--limit=50").out())
        .contains("Replayed 2", "Skipped 1: Only the start", "time (2999-04-01T00:00:00Z) is over");

    server.awaitValue("/api/v1/status", "/events/duplicate", "1");
    server.awaitValue("/api/v1/summary?model=replayed", "/groups/0/requests/total", "1");
    server.awaitValue("/api/v1/requests?model=replayed", "/requests/0/request_id", "early");
    assertThat(replay("--json").out())
        .contains("\"replayed\":0", "\"already_replayed\":{\"letters\":2");
    assertThat(server.command("dead-letters").out()).containsPattern("4 +2 +future .* Was ahead");
    assertThat(replay("no-such-letter").exitCode()).isEqualTo(1);
  }

  @Test
  void escapesStayTextAndTheBytesCanBeHadAsSent() throws Exception {
    String escapes = "\033[2J\u009b31m";
    reject(Fault.MALFORMED, escapes, escapes, 0);
    server.awaitValue("/api/v1/status", "/dead_letters/malformed", "1");
    String id =
        server.get("/api/v1/dead-letters?fault=malformed").at("/dead_letters/0/id").asText();

    for (String action : List.of("reasons", "list", "show")) {
      for (String form : List.of("--json", "--limit=1")) {
        assertThat(server.command("dead-letters", action, id, form).out())
            .containsIgnoringCase("\\u001b[2J\\u009b31m")
            .doesNotContain("\033", "\u009b");
      }
    }
    String url = server.admin().url();
    try (TachlineProcess show =
        TachlineProcess.start(
            folder, "dead-letters", "show", id, "--raw", "--url", url, "--key", "ops")) {
      assertThat(show.awaitExit()).isZero();
      assertThat(show.out()).isEqualTo(escapes);
    }
  }

  private Run replay(String argument) {
    return server.command("dead-letters", "replay", "--fault", "future", argument);
  }

  /** As a sender reports what it could not read, perhaps by rules or a clock that were wrong. */
  private void reject(Fault fault, String reason, String payload, long size) throws Exception {
    Rejection rejection = new Rejection(1, fault, reason, payload.getBytes(UTF_8), size);
    String line = new String(new RejectionJson(rejection, "run.jsonl:1").write(), UTF_8);
    assertThat(server.admin().post("/v1/rejections", line).status()).isEqualTo(202);
  }
}
