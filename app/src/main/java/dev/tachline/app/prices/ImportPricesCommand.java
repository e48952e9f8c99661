package dev.tachline.app.prices;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.logging.Printable;
import dev.tachline.core.policy.Match;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Turns LiteLLM's price list into the {@code prices} section of a configuration file. */
@Command(
    name = "import-prices",
    description = "Turn LiteLLM's price list into configuration, and name what does not fit.")
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class ImportPricesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description = "model_prices_and_context_window.json, plain or gzipped.")
  private Path file;

  @Option(
      names = "--model",
      paramLabel = "PATTERN",
      description = "Only these models; * stands for any text. May be repeated.")
  private List<String> patterns = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "DATE",
      description = "The day, in UTC, on which the rules come into force. Default: always.")
  private @Nullable String from;

  @Option(names = "--strict", description = "Exit with 1 if a model could not be mapped.")
  private boolean strict;

  @Override
  public Integer call() {
    Instant start = start();
    Map<String, JsonNode> models = LiteLlmFile.read(file);
    select(models);
    List<String> rules = new ArrayList<>();
    Map<String, List<String>> findings = new TreeMap<>();
    models.forEach(
        (name, entry) -> {
          Consumer<String> note =
              finding -> findings.computeIfAbsent(finding, absent -> new ArrayList<>()).add(name);
          try {
            LiteLlmModel.Mapped rule = LiteLlmModel.map(name, entry);
            rules.add(RuleYaml.of(name, start, rule));
            rule.leftOut().forEach(field -> note.accept("Imported without " + field));
            if (rule.free()) {
              note.accept("Imported as free, which is what the list says");
            }
          } catch (IllegalArgumentException e) {
            note.accept("Not mapped, " + e.getMessage());
          }
        });
    if (!rules.isEmpty()) {
      spec.commandLine().getOut().append(RuleYaml.HEADING).append(String.join("", rules)).flush();
    }
    PrintWriter err = spec.commandLine().getErr();
    findings.forEach(
        (finding, names) ->
            err.println(
                Printable.line(finding + " (" + names.size() + "): " + String.join(", ", names))));
    int unmapped = models.size() - rules.size();
    err.printf(
        Locale.ROOT,
        "Imported %,d of %,d models. Not mapped: %,d.%n",
        rules.size(),
        models.size(),
        unmapped);
    return rules.isEmpty() || (strict && unmapped > 0) ? CommandFailure.FAILED : 0;
  }

  private @Nullable Instant start() {
    try {
      return from == null ? null : LocalDate.parse(from).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeParseException e) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          "--from (\"" + from + "\") is not a date, such as 2026-03-01.",
          e);
    }
  }

  private void select(Map<String, JsonNode> models) {
    Set<String> wanted = new HashSet<>();
    for (String pattern : patterns) {
      List<String> found =
          models.keySet().stream().filter(name -> Match.matches(pattern, name)).toList();
      if (found.isEmpty()) {
        throw new CommandFailure(
            CommandFailure.FAILED,
            Printable.line(file + " has no model that --model " + pattern + " matches."));
      }
      wanted.addAll(found);
    }
    if (!patterns.isEmpty()) {
      models.keySet().retainAll(wanted);
    }
  }
}
