package dev.tachline.app.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.ExpectedSummary;
import dev.tachline.config.ConfigLoader;
import dev.tachline.core.event.Tally;
import dev.tachline.core.policy.Policy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every worked case, line by line as plain JSON with no key, gives its exact answer. */
@Execution(ExecutionMode.CONCURRENT)
class WorkedCasesIT {
  static List<Path> cases() throws Exception {
    try (Stream<Path> folders =
        Files.list(Path.of(WorkedCasesIT.class.getResource("/cases").toURI()))) {
      return folders.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theTopologyAgrees(Path folder, @TempDir Path dir) throws IOException {
    Path config = folder.resolve("config.yaml");
    Policy policy =
        Files.exists(config) ? ConfigLoader.load(config, Map.of()).policy() : Policy.DEFAULT;
    JsonNode expected = new ObjectMapper().readTree(folder.resolve("expected.json").toFile());
    try (TestPipeline pipeline = new TestPipeline(TestPipeline.quick(policy, 2, 2), dir)) {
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
