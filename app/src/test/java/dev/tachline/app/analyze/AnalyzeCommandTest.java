package dev.tachline.app.analyze;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.ExpectedSummary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AnalyzeCommandTest {
  private static final Path CASES = Path.of("src/test/resources/cases");
  private static final String REQUEST =
      """
      {"type":"request","request_id":"r","time":"2026-03-02T10:00:00Z","model":"m","node":"n1",\
      "ttft_us":250000,"gaps_us":[20000,30000],"e2e_us":500000,"input_tokens":1000,\
      "cached_input_tokens":250,"output_tokens":3}
      """;

  @TempDir Path folder;

  static List<Path> cases() throws IOException {
    try (Stream<Path> folders = Files.list(CASES)) {
      return folders.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachWorkedCaseGivesItsAnswer(Path example) throws IOException {
    Path events = example.resolve("events.jsonl");
    Path config = example.resolve("config.yaml");

    Analysis analysis =
        Files.exists(config)
            ? Analysis.of(events, "--json", "--config", config)
            : Analysis.of(events, "--json");

    assertThat(analysis.exitCode()).as(analysis.err()).isZero();
    ExpectedSummary.assertMatches(
        Analysis.JSON.readTree(example.resolve("expected.json").toFile()), analysis.json());
  }

  @Test
  void printsTables() throws IOException {
    Analysis analysis = Analysis.of(file(REQUEST), "--slo", "ttft=200ms");

    assertThat(analysis.err()).isEmpty();
    assertThat(analysis.out())
        .isEqualToNormalizingNewlines(
            """
            model m, tenant default
              Requests    1 (1 ok)
              Goodput     0.0% (0 of 1 eligible)
              Missed      ttft 1
              Tokens      1,000 in (25.0% cache hits), 3 out
              Per second  2.0 requests, 0.0 good, 6.0 output tokens (over 0.500 s)
              TTFT        0.0% under 200 ms, 100.0% to 500 ms, 0.0% to 1 s, 0.0% over 1 s
              Cost        no prices are configured

              Latency, ms  count   mean    p50    p90    p95    p99    max
              -----------  -----  -----  -----  -----  -----  -----  -----
              TTFT             1  250.0  250.0  250.0  250.0  250.0  250.0
              TPOT             1  125.0  125.0  125.0  125.0  125.0  125.0
              ITL              2   25.0   25.0   29.0   29.5   29.9   30.0
              E2E              1  500.0  500.0  500.0  500.0  500.0  500.0
              TTST             1   20.0   20.0   20.0   20.0   20.0   20.0
              max gap          1   30.0   30.0   30.0   30.0   30.0   30.0

            SLO: ttft 200 ms
            Events: 1 read, 1 accepted, 0 duplicate, 0 rejected
            """);
  }

  @Test
  void namesCannotSteerTheTerminal() throws IOException {
    String hostile = REQUEST.replace("\"r\"", "\"s\"").replace("\"m\"", "\"\\u001b[2J\\n%s\"");

    Analysis analysis = Analysis.of(file(REQUEST + hostile + "\033[2J\n"));

    assertThat(analysis.out()).contains("model \\u001b[2J\\u000a%s").contains("TTFT p99");
    assertThat(analysis.out() + analysis.err()).doesNotContain("\033");
  }

  @Test
  void filesAndStandardInputAreOneStreamOfEvents() throws IOException {
    InputStream original = System.in;
    System.setIn(new ByteArrayInputStream(REQUEST.getBytes(UTF_8)));
    JsonNode json;
    try {
      json = Analysis.of(file(REQUEST), "-", "--json", "--group-by", "node").json();
    } finally {
      System.setIn(original);
    }

    assertThat(json.at("/groups/0/key").toString()).isEqualTo("{\"node\":\"n1\"}");
    assertThat(json.path("events").toString())
        .isEqualTo("{\"read\":2,\"accepted\":1,\"duplicate\":1,\"rejected\":0}");
  }

  @Test
  void aRejectionFailsOnlyAStrictRun() throws IOException {
    Path file = file(REQUEST + "oops\n");

    Analysis strict = Analysis.of(file, "--strict");

    assertThat(Analysis.of(file).exitCode()).isZero();
    assertThat(strict.exitCode()).isEqualTo(1);
    assertThat(strict.err()).contains(file + ":2: Expected a JSON object, found \"oops\".");
    assertThat(strict.out()).contains("1 rejected");
  }

  @Test
  void aFloodOfRejectionsIsCappedButARareOneStillShows() throws IOException {
    Analysis analysis =
        Analysis.of(file("oops\n".repeat(5000) + REQUEST.replace("250000", "-1") + REQUEST));

    assertThat(analysis.err())
        .hasLineCount(102)
        .contains("ttft_us (-1)", "4,900 more", "5,001 in all");
  }

  @Test
  void inputWithNothingReadableFailsAndSaysWhy() throws IOException {
    byte[] noise = new byte[5000];
    new Random(1).nextBytes(noise);

    assertFails(folder.resolve("absent"), "absent: No such file.");
    assertFails(folder, "It is a folder.");
    assertFails(file(""), "It is empty.");
    assertFails(file("\uFEFF \n[]\n"), "It is empty.");
    assertFails(file("time,model\n1,m\n"), "No valid event was found.");
    assertFails(file("PK\003\004rest"), "zip archive");
    assertFails(file("{\"num_prompts\":5,\"mean_ttft_ms\":1}"), "--save-detailed");
    assertFails(Files.write(folder.resolve("noise"), noise), "binary data");
  }

  @Test
  void anEmptyFileAmongOthersIsHarmlessButABinaryOneIsNot() throws IOException {
    Analysis withBinary = Analysis.of(file("\001\002\003"), file(REQUEST));

    assertThat(Analysis.of(file(""), file(REQUEST)).exitCode()).isZero();
    assertThat(withBinary.exitCode()).isEqualTo(1);
    assertThat(withBinary.out()).contains("1 accepted");
  }

  @Test
  void aBinaryFirstLineCostsOnlyItself() throws IOException {
    assertThat(Analysis.of(file("\001\002\003\n" + REQUEST)).out())
        .contains("1 accepted", "1 rejected");
  }

  @Test
  void anOverrideThatDoesNothingIsPointedOut() throws IOException {
    assertThat(Analysis.of(file(REQUEST), "--tenant", "acme").err()).contains("imported runs");
  }

  @ParameterizedTest
  @CsvSource({
    "--group-by, colour, colour",
    "--slo, tftt=1s, tftt",
    "--at, 2026-03-02T10:00:00, zone",
    "--at, 2999-01-01T00:00:00Z, between 1970 and now",
    "--config, absent.yaml, absent.yaml"
  })
  void aBadOptionIsBadUsage(String option, String value, String message) throws IOException {
    Analysis analysis = Analysis.of(file(REQUEST), option, value);

    assertThat(analysis.exitCode()).isEqualTo(2);
    assertThat(analysis.err()).contains(message);
  }

  private static void assertFails(Path input, String message) {
    Analysis analysis = Analysis.of(input, "--json");

    assertThat(analysis.exitCode()).isEqualTo(1);
    assertThat(analysis.err()).contains(message);
    assertThat(analysis.out()).isEmpty();
  }

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "input", ""), text);
  }
}
