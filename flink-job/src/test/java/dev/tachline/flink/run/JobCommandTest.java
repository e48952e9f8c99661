package dev.tachline.flink.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every fault here is found before any server is called. */
class JobCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --confg a.yaml | Unknown option --confg. Did you mean --config?
          --config missing.yaml | missing.yaml: no such file.
          --kafka localhost | --kafka: "localhost" is not HOST:PORT
          --kafka localhost:99999 | is not HOST:PORT
          --registry localhost:8081 | --registry is not an HTTP URL
          --checkpoint-interval soon | --checkpoint-interval ("soon") is not a time
          --checkpoint-interval 2 | from 100ms to 5m
          --from 2026-03-02T10:00:00Z | needs --output-prefix
          --output-prefix trial --to 2026-03-02 | --to ("2026-03-02") is not a time with a zone
          --output-prefix trial --from 2026-03-02T10:00:00Z --to 2026-03-02T11:00:00+01:00 | is empty
          --output-prefix tachline | billed twice
          --output-prefix ../trial | cannot begin a topic
          --output-prefix trial --take-over | take
          --parallelism 0 | --parallelism is 0
          --port 70000 | --port is 70000
          --data-dir a,b | has a comma
          """)
  void badUsageExitsWithTwoAndSaysWhy(String line, String message) {
    assertThat(run(null, line.split(" ", -1))).isEqualTo(2);
    assertThat(err.toString()).contains(message).doesNotContain("Exception");
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void aBadClientSettingIsNamedWithItsLineButNotItsValue(@TempDir Path dir) throws IOException {
    Path config =
        Files.writeString(dir.resolve("a.yaml"), "kafka:\n  client:\n    linger.ms: hunter2\n");

    assertThat(run(null, "--config", config.toString())).isEqualTo(2);
    assertThat(err.toString()).contains("a.yaml:3", "linger.ms").doesNotContain("hunter2");
  }

  @Test
  void aClusterRefusesTheOptionsOfALocalRun() {
    assertThat(run(new StreamExecutionEnvironment(), "--parallelism", "2")).isEqualTo(2);
    assertThat(err.toString()).contains("Give flink run its own -p");
  }

  @Test
  void helpGoesToStandardOutput() {
    assertThat(run(null, "--help")).isZero();
    assertThat(out.toString()).contains("--config", "--kafka", "--registry", "--output-prefix");
  }

  private int run(StreamExecutionEnvironment cluster, String... args) {
    return JobCommand.run(args, cluster, new PrintWriter(out, true), new PrintWriter(err, true));
  }
}
