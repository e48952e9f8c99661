package dev.tachline.app.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.ExpectedSummary;
import dev.tachline.core.event.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every worked case, line by line as plain JSON with no key, gives its exact answer. */
public abstract class WorkedCasesContract extends EngineContract {
  public static List<Path> cases() throws IOException {
    try (Stream<Path> folders =
        Files.list(Path.of(System.getProperty("tachline.root"), "app/src/test/resources/cases"))) {
      return folders.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theEngineAgrees(Path folder) throws IOException {
    Path config = folder.resolve("config.yaml");
    String yaml = (Files.exists(config) ? Files.readString(config) : "") + timeouts(2, 2);
    JsonNode expected = new ObjectMapper().readTree(folder.resolve("expected.json").toFile());
    try (TestEngine pipeline = engine(yaml)) {
      // One partition keeps the order, on which the split into accepted and duplicate depends.
      Files.readAllLines(folder.resolve("events.jsonl"))
          .forEach(line -> pipeline.sendRaw(0, null, line.getBytes(UTF_8)));
      pipeline.flush();
      pipeline.start();

      JsonNode events = expected.get("events");
      Tally tally =
          new Tally(
              events.get("accepted").asLong(),
              events.get("duplicate").asLong(),
              events.get("rejected").asLong());
      JsonNode groups = new ObjectMapper().createObjectNode().set("groups", expected.get("groups"));
      pipeline.await(
          () -> {
            assertThat(pipeline.out.tally()).isEqualTo(tally);
            assertThat(pipeline.out.deadLetters).hasSize((int) tally.rejected());
            ExpectedSummary.assertMatches(groups, pipeline.out.summary("model,tenant"));
          });
    }
  }
}
