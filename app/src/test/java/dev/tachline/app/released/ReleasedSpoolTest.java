package dev.tachline.app.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.access.Outcome;
import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedSpoolTest {
  @Test
  void whatTheFirstReleaseLeftUnsentIsSent(@TempDir Path folder) throws IOException {
    Path spool = Files.createDirectory(folder.resolve("spool"));
    for (File file : Release.file(Release.SPOOL).toFile().listFiles()) {
      Files.copy(file.toPath(), spool.resolve(file.getName()));
    }
    Path sent = folder.resolve("sent.jsonl");

    try (Emitter emitter = Emitter.to(Destination.file(sent)).spool(spool, 16 << 20).build()) {
      assertThat(emitter.flush(TachlineProcess.PATIENCE)).isTrue();
    }

    JsonNode group =
        new ObjectMapper().readTree(Outcome.of("analyze", sent, "--json").out()).at("/groups/0");
    assertThat(group.at("/key/tenant").asText()).isEqualTo("acme");
    assertThat(group.at("/tokens/input").asInt()).isEqualTo(900);
    assertThat(group.at("/tokens/output").asInt()).isEqualTo(3);
    assertThat(group.at("/latency_ms/ttft/max").asDouble()).isEqualTo(250);
    assertThat(group.at("/latency_ms/itl/max").asDouble()).isEqualTo(20);
    assertThat(group.at("/latency_ms/e2e/max").asDouble()).isEqualTo(700);
  }
}
