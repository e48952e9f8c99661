package dev.tachline.app.check;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.serve.ServeOptions;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tachline check}. */
@Command(
    name = "check",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Validate the configuration and try each connection, changing nothing.",
      "Give it the options that you give serve. Exit 0: fine; 1: something failed; 2: bad configuration."
    },
    footer = {
      "%nExamples:",
      "  tachline check --config tachline.yaml --offline",
      "  tachline check --config tachline.yaml --kafka kafka1:9092 --roles streams"
    })
public final class CheckCommand implements Callable<Integer> {
  private static final int MAX_TIMEOUT_SECONDS = 600;

  /** A check is several calls, and one that runs into its own limit explains more than this one. */
  private static final int TIMEOUTS_IN_ALL = 3;

  @Mixin private final ConfigOption config = new ConfigOption();

  @Option(
      names = "--offline",
      description = "Check only the configuration and the options. Nothing is contacted.")
  private boolean offline;

  @Option(names = "--strict", description = "Fail on warnings too.")
  private boolean strict;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for an answer. Default: ${DEFAULT-VALUE}.")
  private int timeoutSeconds = 5;

  @Option(names = "--json", description = "Print the findings as JSON.")
  private boolean json;

  @Mixin private final ServeOptions options = new ServeOptions();

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  private CommandSpec command;

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter out = command.commandLine().getOut();
    Verdict verdict = new Verdict(strict);
    Checks checks;
    try {
      checks = new Checks(options.plan(config.load()), timeout());
    } catch (CommandFailure e) {
      // The rest would be tried with settings that the user did not mean.
      if (json) {
        String.valueOf(e.getMessage())
            .lines()
            .forEach(fault -> verdict.add("configuration", Finding.invalid(fault)));
        verdict.printJson(out);
      }
      throw e;
    }
    List<Check> begun = new ArrayList<>(checks.ofSettings());
    if (!offline) {
      begun.addAll(checks.ofSurroundings());
    }
    long deadlineNanos =
        System.nanoTime() + checks.timeout().multipliedBy(TIMEOUTS_IN_ALL).toNanos();
    for (Check check : begun) {
      check.await(deadlineNanos).forEach(finding -> verdict.add(check.subject(), finding));
    }
    if (json) {
      verdict.printJson(out);
    } else {
      verdict.printText(out);
    }
    command.commandLine().getErr().println(verdict.summary());
    return verdict.exitCode();
  }

  private Duration timeout() {
    if (timeoutSeconds < 1 || timeoutSeconds > MAX_TIMEOUT_SECONDS) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          "--timeout " + timeoutSeconds + " is not from 1 to 600 seconds.");
    }
    return Duration.ofSeconds(timeoutSeconds);
  }
}
