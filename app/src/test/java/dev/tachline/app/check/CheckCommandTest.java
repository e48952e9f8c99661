package dev.tachline.app.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.access.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
  @TempDir Path folder;

  @Test
  void theDefaultsPassAndNothingIsMade() throws IOException {
    Outcome run = check("{}", "--strict");

    assertThat(run.exitCode()).as(run.out()).isZero();
    assertThat(run.out()).contains("Embedded", "A start creates");
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void everyPartThatIsAwayIsNamedWithItsCauseAndNoSecret() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String away = "127.0.0.1:" + deaf.getLocalPort();
      String yaml = "alerts: {webhooks: [{name: ops, url: 'http://u:s3cret@" + away + "/s3cret'}]}";
      String[] options = {
        "--kafka=" + away,
        "--registry=http://u:s3cret@" + away,
        "--db=jdbc:postgresql://" + away + "/d?user=u&password=s3cret"
      };

      Outcome run = check(yaml, options);

      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.err())
          .isEqualToIgnoringNewLines("Failed: kafka, registry, database, receiver.");
      assertThat(run.out())
          .contains(
              "Cannot reach Kafka at " + away + ": the connection was refused",
              "--registry",
              "Check --db",
              "Cannot reach ops")
          .doesNotContain("s3cret");
      assertThat(check(yaml, "--offline", options[0], options[1], options[2]).exitCode()).isZero();
    }
  }

  @Test
  void aCheckThatHangsKeepsWhatItFoundAndFailsAtTheDeadline() throws InterruptedException {
    Semaphore reported = new Semaphore(0);
    Semaphore answer = new Semaphore(0);
    Check check =
        Check.begin(
            "slow",
            report -> {
              report.accept(Finding.ok("So far."));
              reported.release();
              answer.acquireUninterruptibly();
            });
    reported.acquire();

    assertThat(check.await(System.nanoTime()))
        .extracting(Finding::result)
        .containsExactly(Finding.Result.OK, Finding.Result.FAILED);
    answer.release();
  }

  @Test
  void aBadFileGivesEveryFaultAsAnyCommandDoes() throws IOException {
    Outcome run = check("lables: []\nprizes: {}", "--json");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("c.yaml:1:", "c.yaml:2:");
    assertThat(new ObjectMapper().readTree(run.out()).findValuesAsText("result"))
        .containsExactly("failed", "failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "slos: [{name: all}, {name: chat, match: {model: m}}] | chat judges nothing",
        "prices: {rules: [&r {per_million: {input: 1, output: 1}}, *r]} | rules[1] prices nothing",
        "prices: {rules: [{from: 2099-01-01, per_million: {input: 1, output: 1}}]} | No rule is in force",
        "auth: {keys: [{key: s3cret, role: admin}]} | auth.keys[0] is short"
      })
  void whatIsValidButSeldomMeantFailsOnlyIfStrict(String yaml, String warning) throws IOException {
    Outcome run = check(yaml, "--offline");

    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).contains(warning).doesNotContain("s3cret");
    assertThat(check(yaml, "--offline", "--strict").exitCode()).isEqualTo(1);
  }

  @Test
  void filesThatAStartWouldTripOverAreNamed() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("data")).resolve("tachline.duckdb"), "id,name\n");

    Outcome run = check("registry: {ssl.truststore.location: absent.p12}");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out())
        .contains("(absent.p12) cannot be read", "so it is not Tachline's", "is not a DuckDB file");
  }

  private Outcome check(String yaml, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), yaml);
    Stream<String> common =
        Stream.of("check", "--config=" + file, "--data-dir=" + folder.resolve("data"));
    return Outcome.of(Stream.concat(common, Stream.of(options)).toArray());
  }
}
