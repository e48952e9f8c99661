package dev.tachline.app.topics;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.access.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicsCommandTest {
  @Test
  void withNoBrokerItPrintsEveryTopicAndEachRolesAcls(@TempDir Path folder) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("c.yaml"), "kafka: {topic_prefix: llm, partitions: 12, replication: 3}");

    Outcome run = Outcome.of("topics", "--config=" + config);

    assertThat(run.exitCode()).isZero();
    assertThat(run.err()).isEmpty();
    assertThat(run.out())
        .containsPattern("llm.events +12 +3 +7 days")
        .containsPattern("llm.internal.streams-requests-changelog +12 +3 +compacted")
        .containsPattern("transactional-id +llm.internal.streams- \\(prefix\\) +Write\\R")
        .contains("min.insync.replicas=2", "ACLs of the sinks role, for User:tachline-sinks");
  }

  @Test
  void ingestMayWriteEventsAndNothingElse() throws IOException {
    JsonNode json =
        new ObjectMapper()
            .readTree(
                Outcome.of("topics", "--roles=ingest", "--principal=User:CN=gate", "--json").out());

    assertThat(json.path("topics").findValuesAsText("name")).containsExactly("tachline.events");
    assertThat(json.path("acls"))
        .singleElement()
        .hasToString(
            "{'role':'ingest','principal':'User:CN=gate','resource_type':'topic','name':'tachline.events','pattern_type':'literal','operations':['Write','DescribeConfigs']}"
                .replace('\'', '"'));
  }

  @Test
  void theScriptQuotesWhatTheShellWouldRead() {
    String script =
        Outcome.of(
                "topics",
                "--format=shell",
                "--principal=api=User:O'Neil $x",
                "--principal=User:rest")
            .out();

    assertThat(script)
        .contains(
            "--allow-principal 'User:O'\\''Neil $x' --operation Read",
            "--allow-principal User:rest --operation Read --group tachline.internal.webhook. --resource-pattern-type prefixed");
  }

  @ParameterizedTest
  @CsvSource({
    "--create, need --kafka",
    "--grow-to=8, need --kafka",
    "--grow-to=2000, is not from 1 to 1024",
    "--kafka=broker, is not HOST:PORT",
    "--principal=alice, is not User:NAME",
    "--principal=sink=User:a, Did you mean sinks?",
    "--format=xml, is not table"
  })
  void badUsageSaysWhatIsWrong(String option, String advice) {
    Outcome run = Outcome.of("topics", option);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(advice);
  }
}
