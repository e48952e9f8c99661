package dev.tachline.app.analyze;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --fail-under} and {@code --html}. */
class ReleaseCheckTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0.99, 0", "0.9900001, 1", "1, 1", "0, 0", "99, 2", "-1, 2", "NaN, 2"})
  void goodputEqualToTheFloorPasses(String floor, int exitCode) throws IOException {
    assertThat(Analysis.of(run("a", "m", 99, 1), "--fail-under=" + floor).exitCode())
        .isEqualTo(exitCode);
  }

  @Test
  void aFailureSaysWhyAndStillGivesTheResults() throws IOException {
    Path page = folder.resolve("report.html");

    Analysis analysis =
        Analysis.of(run("a", "m", 2, 1), "--json", "--fail-under=0.9", "--html", page);

    assertThat(analysis.exitCode()).isEqualTo(1);
    assertThat(analysis.err()).contains("goodput is 0.6666 (2 of 3", "1 missed ttft");
    assertThat(analysis.json().at("/groups/0/goodput/good").asInt()).isEqualTo(2);
    assertThat(page).content().contains("Failed: goodput is 0.6666");
  }

  @Test
  void nothingEligibleDoesNotPass() throws IOException {
    Analysis analysis = Analysis.of(run("a", "m", 5, 0), "--slo=stage.tool=1s", "--fail-under=0");

    assertThat(analysis.exitCode()).isEqualTo(1);
    assertThat(analysis.err()).contains("no request is eligible");
  }

  @Test
  void eachFileIsARunEvenWithTheSameIdsAndTheTerminalIsUnchanged() throws IOException {
    Path before = run("before", "m", 4, 0);
    Path after = run("after", "m", 1, 3);
    Path page = folder.resolve("report.html");

    Analysis analysis = Analysis.of(before, after, "--html", page);

    assertThat(analysis.out()).isEqualTo(Analysis.of(before, after).out());
    assertThat(Files.readString(page).replaceAll("<[^>]+>", " ").replaceAll(" +", " "))
        .contains(
            "before.jsonl 100.0% 4", "after.jsonl 25.0% 4", "2,000.0 ×20", "in more than one file");
  }

  @Test
  void theVerdictSaysWhenALaterRunWasTakenForDuplicates() throws IOException {
    Path before = run("before", "m", 4, 0);

    assertThat(Analysis.of(before, run("after", "m", 0, 4), "--fail-under=0.99").err())
        .contains("Duplicate events were left out (4)", "check them one by one");
    assertThat(Analysis.of(before, "--fail-under=0.99").err()).doesNotContain("Duplicate");
  }

  @Test
  void thePageLoadsNothingAndNamesStayText() throws IOException {
    Path page = folder.resolve("report.html");

    Analysis.of(run("\"><img onerror=x>", "</style><script>%s</script>", 1, 0), "--html", page);

    assertThat(page)
        .content(UTF_8)
        .contains("<svg", "&lt;script&gt;%s", "&quot;&gt;&lt;img")
        .doesNotContain("<script", "<img", "src=", "href=", "url(", "@import", "NaN", "Infinity");
  }

  @Test
  void anInputIsNotTakenForTheReport() throws IOException {
    Path first = run("a", "m", 1, 0);
    String kept = Files.readString(first);

    assertThat(Analysis.of("--html", first, run("b", "m", 1, 0)).exitCode()).isEqualTo(2);

    assertThat(first).hasContent(kept);
    Analysis nowhere = Analysis.of(first, "--html", folder.resolve("none/report.html"));
    assertThat(nowhere.exitCode()).isEqualTo(1);
    assertThat(nowhere.err()).contains("Cannot write");
  }

  /** The good requests take 100 ms to their first token, and the bad ones 2 s. */
  private Path run(String name, String model, int good, int bad) throws IOException {
    String line =
        "{\"type\":\"request\",\"request_id\":\"r%d\",\"time\":%d,\"model\":\"%s\",\"ttft_us\":%d,\"e2e_us\":3000000}";
    return Files.write(
        folder.resolve(name + ".jsonl"),
        IntStream.range(0, good + bad)
            .mapToObj(
                i -> line.formatted(i, 1_700_000_000 + i, model, i < good ? 100_000 : 2_000_000))
            .toList());
  }
}
