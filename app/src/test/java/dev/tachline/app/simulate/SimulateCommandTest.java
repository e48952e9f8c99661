package dev.tachline.app.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.RealData;
import dev.tachline.core.event.Micros;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulateCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"incidents.yaml", "surge.yaml", "canary.yaml", "sweep.yaml"})
  void everyExampleGivesEventsThatAreAllAccepted(String name) throws IOException {
    Path file = folder.resolve("events.jsonl.gz");
    CommandRun run =
        CommandRun.of(
            "simulate", "--scenario", CommandRun.example(name), "--duration", "5s", "--out", file);

    assertThat(run.out()).isEmpty();
    JsonNode events = CommandRun.of("analyze", file, "--json", "--strict").json().path("events");
    assertThat(run.err()).contains(" in " + events.path("accepted").asInt() + " events");
  }

  @Test
  void realTimeGivesTheSameEventsAndNoneEarly() throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("s.yaml"),
            "{duration: 200ms, models: [{name: m}], tenants: [{name: t, rate: 30, input_tokens: 5, output_tokens: 3}]}");
    Instant start = Instant.now();

    CommandRun paced =
        CommandRun.of("simulate", "--scenario", scenario, "--start", start, "--real-time");

    long nowMicros = Micros.of(Instant.now());
    assertThat(paced.out())
        .isNotEmpty()
        .isEqualTo(CommandRun.of("simulate", "--scenario", scenario, "--start", start).out());
    assertThat(paced.out().lines())
        .allMatch(line -> EventJson.parse(line.getBytes(UTF_8)).timeMicros() <= nowMicros);
  }

  @Test
  void aSweepShowsTheTailGrowingFarFasterThanTheMean() {
    CommandRun run =
        CommandRun.of(
            "simulate",
            "--scenario",
            CommandRun.example("sweep.yaml"),
            "--duration",
            "10m",
            "--sweep",
            "0.2,3");

    Matcher growth =
        Pattern.compile("grew ([\\d.]+) times, and p99 TTFT ([\\d.]+) times").matcher(run.out());
    assertThat(growth.find()).isTrue();
    assertThat(Double.parseDouble(growth.group(2)))
        .isGreaterThan(5 * Double.parseDouble(growth.group(1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--duration 10|2|has no unit",
        "--rate 0|2|--rate (0.0) is not from",
        "--events all|2|is not one of batched, per-token, whole",
        "--out a --sweep 1|2|Give only one of",
        "--start yesterday|2|is not a time with a zone",
        "--trace missing.csv|1|missing.csv: No such file."
      })
  void refusesBadOptions(String options, int exitCode, String message) {
    CommandRun run = CommandRun.of((Object[]) ("simulate " + options).split(" ", -1));

    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.err()).contains(message);
  }

  /** The sums are those of the files' own columns. */
  @Tag("real-data")
  @ParameterizedTest
  @CsvSource({
    "azure-code.csv, 781, 1673218, false",
    "azure-conversation.csv.gz, 1445, 1527768, false",
    "mooncake-conversation.jsonl.gz, 918, 12446054, true"
  })
  void aRealTraceGivesEachOfItsRequests(String name, int requests, long inputTokens, boolean shares)
      throws IOException {
    Path file = folder.resolve("events.jsonl");
    CommandRun.of(
        "simulate",
        "--trace",
        RealData.file("traces/" + name),
        "--duration",
        "5m",
        "--events",
        "whole",
        "--out",
        file);

    JsonNode all =
        CommandRun.of("analyze", file, "--json", "--group-by", "none").json().at("/groups/0");
    assertThat(all.at("/requests/total").asInt()).isEqualTo(requests);
    assertThat(all.at("/tokens/input").asLong()).isEqualTo(inputTokens);
    assertThat(all.at("/tokens/cached_input").asLong() > 0).isEqualTo(shares);
  }
}
