package dev.tachline.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Makes the table of all settings in docs/configuration.md. Its rows are the names that the loader
 * accepts. Defaults and meanings are carried over from the page, and each default is loaded.
 */
class ReferenceTest extends ConfigFixture {
  private static final Path ROOT = Path.of(System.getProperty("tachline.root"));
  private static final String HEADING = "| Setting | Default | Meaning |\n|---|---|---|\n";
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `([^`]+)` \\| (.*?) ?\\| (.*?) ?\\|$");
  private static final Pattern CHOICES =
      Pattern.compile("(?:zzzzzzzz|\\?) is not a setting\\. Use (.*)\\.$");

  /** What an item of each list cannot do without. */
  private static final Map<String, String> REQUIRED =
      Map.of(
          "slos[]", "name: a",
          "alerts.ceilings[]", "rule: p99 ttft > 1s",
          "alerts.budgets[]", "tenant: a, monthly: 1",
          "alerts.burn.windows[]", "long: 1h, short: 5m, factor: 2",
          "alerts.alertmanagers[]", "url: 'http://a'",
          "alerts.webhooks[]", "url: 'http://a'");

  private final String page = Files.readString(ROOT.resolve("docs/configuration.md"));
  private final int tableStart =
      page.indexOf(HEADING, page.indexOf("## All settings")) + HEADING.length();
  private final Map<String, MatchResult> rows =
      ROW.matcher(page.substring(tableStart))
          .results()
          .collect(Collectors.toMap(row -> row.group(1), row -> row));

  ReferenceTest() throws IOException {}

  @Test
  void thePageListsWhatTheLoaderAccepts() throws IOException {
    StringBuilder made = new StringBuilder(page.substring(0, tableStart));
    for (String name : settingsUnder("")) {
      made.append(rows.containsKey(name) ? rows.get(name).group() : "| `" + name + "` | | |")
          .append('\n');
    }
    Files.writeString(
        Files.createDirectories(ROOT.resolve("config/target")).resolve("configuration.md"), made);

    assertThat(page)
        .withFailMessage(
            "Out of date. Run: cp config/target/configuration.md docs/, and fill in any new row.")
        .isEqualTo(made.toString());
    assertThat(rows.values())
        .allSatisfy(row -> assertThat(row.group(3)).as(row.group(1)).isNotBlank());
  }

  @Test
  void writingOutADefaultChangesNothing() {
    List<MatchResult> stated =
        rows.values().stream().filter(row -> row.group(2).matches("`[^`]+`")).toList();

    assertThat(stated)
        .hasSizeGreaterThan(30)
        .allSatisfy(
            row -> {
              String name = row.group(1);
              assertThat(load(nested(name, row.group(2).replace("`", ""))))
                  .as(name)
                  .isEqualTo(load(nested(name, null)));
            });
  }

  /** The loader answers a name that is near to none with all that it would take in that place. */
  private List<String> settingsUnder(String path) {
    for (String place : path.isEmpty() ? List.of("") : List.of(path + ".", path + "[].")) {
      Optional<String> choices =
          faultsOf(nested(place + "zzzzzzzz", "1")).stream()
              .flatMap(fault -> CHOICES.matcher(fault).results())
              .map(found -> found.group(1))
              .findFirst();
      if (choices.isPresent() && !path.matches(".*\\.(match|per_million|targets)")) {
        return Stream.of(choices.get().split(", | or ", -1))
            .flatMap(name -> settingsUnder(place + name).stream())
            .toList();
      }
    }
    return List.of(path);
  }

  private List<String> faultsOf(String yaml) {
    try {
      ConfigLoader.parse("t.yaml", yaml.getBytes(UTF_8), Map.of(), ClientCheck.NONE);
      return List.of();
    } catch (ConfigException e) {
      return e.faults();
    }
  }

  /** A file with just this setting, or with all around it but itself if the value is null. */
  private static String nested(String path, String value) {
    int dot = path.lastIndexOf('.');
    String entry = value == null ? "" : path.substring(dot + 1) + ": " + value;
    if (dot < 0) {
      return entry;
    }
    String parent = path.substring(0, dot);
    String others = REQUIRED.containsKey(parent) ? REQUIRED.get(parent) + ", " : "";
    return parent.endsWith("[]")
        ? nested(parent.substring(0, parent.length() - 2), "[{" + others + entry + "}]")
        : nested(parent, "{" + entry + "}");
  }
}
