package dev.tachline.app.simulate;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.logging.Printable;
import dev.tachline.config.ConfigException;
import dev.tachline.config.ScenarioLoader;
import dev.tachline.core.scenario.Scenario;
import dev.tachline.core.scenario.Workload;
import dev.tachline.gateway.read.InputFiles;
import dev.tachline.gateway.read.UnreadableInputException;
import dev.tachline.gateway.simulate.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to simulate, as a mixin. An option overrides the scenario file. */
final class ScenarioOptions {
  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description = "A YAML file of models, tenants and incidents. Default: a small healthy fleet.")
  private @Nullable Path file;

  @Option(names = "--seed", paramLabel = "N", description = "Another seed gives another run.")
  private @Nullable Long seed;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description =
          "How long requests arrive for, such as 90s or 2h. Default: 10m, or the whole trace.")
  private @Nullable String duration;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Requests a second, of all tenants together.")
  private @Nullable Double rate;

  @Option(names = "--arrivals", paramLabel = "KIND", description = "poisson or bursty.")
  private @Nullable String arrivals;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Take arrivals and lengths from an Azure or Mooncake trace, plain or gzipped.")
  private @Nullable String trace;

  @Option(
      names = "--trace-speed",
      paramLabel = "N",
      description = "2 replays the trace at twice its rate. Default: 1.")
  private @Nullable Double traceSpeed;

  boolean hasTrace() {
    return trace != null;
  }

  /** Reads a trace to its end, so that a fault in it shows before any event is sent. */
  Scenario load() throws IOException {
    if (trace == null ? traceSpeed != null : rate != null || arrivals != null) {
      throw badUsage("--trace-speed goes with --trace, and --rate and --arrivals go without it.");
    }
    Scenario scenario = file == null ? Scenario.DEFAULT : read(file);
    if (seed != null) {
      scenario = scenario.withSeed(seed);
    }
    if (rate != null) {
      scenario = scenario.withRate(positive("--rate", rate));
    }
    if (arrivals != null) {
      scenario = scenario.withArrivals(choice("--arrivals", arrivals, Workload.Arrivals.values()));
    }
    Duration limit = duration == null ? null : parseDuration(duration);
    try (Trace rows = openTrace()) {
      if (rows != null) {
        Duration whole = rows.skipToEnd();
        limit = limit == null || whole.compareTo(limit) < 0 ? whole : limit;
      }
    }
    return limit == null ? scenario : scenario.withDuration(limit);
  }

  @Nullable Trace openTrace() throws IOException {
    if (trace == null) {
      return null;
    }
    double speed = traceSpeed == null ? 1 : positive("--trace-speed", traceSpeed);
    try {
      InputFiles.check(trace);
      if (!Files.isRegularFile(Path.of(trace))) {
        throw new UnreadableInputException("A trace is read twice, so it cannot be a pipe.");
      }
      return new Trace(trace, InputFiles.open(trace), speed);
    } catch (UnreadableInputException e) {
      throw new CommandFailure(
          CommandFailure.FAILED, Printable.line(trace + ": " + e.getMessage()), e);
    }
  }

  static double positive(String option, double value) {
    if (!(value >= 0.0001 && value <= 100_000)) {
      throw badUsage(option + " (" + value + ") is not from 0.0001 to 100000.");
    }
    return value;
  }

  static <E extends Enum<E>> E choice(String option, String text, E[] choices) {
    List<String> names =
        Arrays.stream(choices)
            .map(each -> each.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    int index = names.indexOf(text.replace('_', '-'));
    if (index < 0) {
      throw badUsage(
          option + " (\"" + text + "\") is not one of " + String.join(", ", names) + ".");
    }
    return choices[index];
  }

  static CommandFailure badUsage(String message) {
    return new CommandFailure(CommandFailure.BAD_USAGE, Printable.line(message));
  }

  private static Duration parseDuration(String text) {
    try {
      return ScenarioLoader.duration(text);
    } catch (IllegalArgumentException e) {
      throw badUsage("--duration (\"" + text + "\") " + e.getMessage());
    }
  }

  private static Scenario read(Path file) {
    try {
      return ScenarioLoader.load(file, System.getenv());
    } catch (ConfigException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, String.join("\n", e.faults()), e);
    }
  }
}
