package dev.tachline.app.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Holds what the manual tells people to type against the real command line. Nothing is run. */
class CommandsTest {
  /** The program at the start of a command, and its arguments up to a pipe, redirect or comment. */
  private static final Pattern CALL =
      Pattern.compile(
          "(?:^\\s*(?:\\w+=\\S+ )*|[|&] |\\$\\()(?:\\S*/)?tachline ((?:'[^']*'|\"[^\"]*\"|[^|&>#;)])+)");

  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|\\S)+");
  private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--[a-z][a-z0-9-]*");
  private static final Pattern EXAMPLE = Pattern.compile("(?<![\\w/])examples/[\\w./-]+");

  /** Of vLLM, SGLang, AIPerf, Prometheus and Flink. */
  private static final Set<String> OTHER_PROGRAMS_OPTIONS =
      Set.of(
          "--save-detailed",
          "--enable-prompt-tokens-details",
          "--enable-per-request-metrics",
          "--enable-cache-report",
          "--per-chunk-usage",
          "--enable-feature",
          "--drain");

  private static final CommandLine TACHLINE = commandLine();

  @Test
  void everyCommandIsOneThatTachlineTakes() throws IOException {
    List<String> faults = new ArrayList<>();
    for (Page page : Page.all()) {
      for (String line : page.blockLines()) {
        fault(line, true).ifPresent(why -> faults.add(page.name() + ": " + line + ": " + why));
      }
      for (String span : page.spans()) {
        fault(span, false).ifPresent(why -> faults.add(page.name() + ": " + span + ": " + why));
      }
    }

    assertThat(faults).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "./tachline sevre, sevre",
    "PGPASSWORD=x ./tachline serve --upstream u > log, --upstream",
    "cat a | ~/bin/tachline serve --port many, many",
    "./tachline proxy --out f, --upstream"
  })
  void aWrongCommandIsFound(String line, String named) {
    assertThat(fault(line, true)).get().asString().contains(named);
  }

  @Test
  void everyOptionThatIsNamedAloneExists() throws IOException {
    Set<String> known = new HashSet<>(OTHER_PROGRAMS_OPTIONS);
    optionsOf(TACHLINE).forEach(known::add);
    known.addAll(optionsInSourcesOf("bench"));
    known.addAll(optionsInSourcesOf("flink-job"));

    for (Page page : Page.all()) {
      Stream<String> named = page.spans().stream().filter(span -> span.startsWith("--"));
      assertThat(named.flatMap(span -> found(OPTION, span)).filter(name -> !known.contains(name)))
          .as(page.name())
          .isEmpty();
    }
  }

  @Test
  void everyExampleFileThatACommandNamesExists() throws IOException {
    for (Page page : Page.all()) {
      assertThat(page.blockLines().stream().flatMap(line -> found(EXAMPLE, line)))
          .as(page.name())
          .allMatch(path -> path.contains("/target/") || Files.exists(Page.ROOT.resolve(path)));
    }
  }

  /** Main's commands without Main itself, which can be made only by running one. */
  private static CommandLine commandLine() {
    CommandLine root = new CommandLine(CommandSpec.create().mixinStandardHelpOptions(true));
    new CommandLine(Main.class).getSubcommands().forEach(root::addSubcommand);
    return root.setExpandAtFiles(false);
  }

  private static Optional<String> fault(String line, boolean whole) {
    return CALL.matcher(line)
        .results()
        .map(call -> found(WORD, call.group(1)).map(word -> word.replaceAll("['\"]", "")).toList())
        .flatMap(words -> fault(words, whole).stream())
        .findFirst();
  }

  /** In running text a command need not be whole, and its values may be placeholders. */
  private static Optional<String> fault(List<String> words, boolean whole) {
    String name = words.get(0);
    if (TACHLINE.getCommandSpec().optionsMap().containsKey(name)) {
      return Optional.empty();
    }
    CommandLine command = TACHLINE.getSubcommands().get(name);
    if (command == null) {
      return Optional.of("There is no command " + name);
    }
    return whole ? refusal(words) : unknownOption(command, words);
  }

  private static Optional<String> refusal(List<String> words) {
    try {
      TACHLINE.parseArgs(words.toArray(String[]::new));
      return Optional.empty();
    } catch (ParameterException e) {
      return Optional.of(e.getMessage());
    }
  }

  private static Optional<String> unknownOption(CommandLine command, List<String> words) {
    List<String> known = optionsOf(command).toList();
    return found(OPTION, String.join(" ", words))
        .filter(name -> !known.contains(name))
        .map(name -> "There is no option " + name)
        .findFirst();
  }

  private static Stream<String> optionsOf(CommandLine command) {
    return Stream.concat(
        command.getCommandSpec().optionsMap().keySet().stream(),
        command.getSubcommands().values().stream().flatMap(CommandsTest::optionsOf));
  }

  /** These modules have command lines of their own, and are not on this class path. */
  private static List<String> optionsInSourcesOf(String module) throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Page.ROOT.resolve(module).resolve("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        found(OPTION, Files.readString(file)).forEach(names::add);
      }
    }
    return names;
  }

  private static Stream<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(MatchResult::group);
  }
}
