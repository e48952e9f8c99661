package dev.tachline.bench;

import dev.tachline.bench.emitter.EmitterBench;
import dev.tachline.bench.faults.FaultsCommand;
import dev.tachline.bench.faults.StartupCommand;
import dev.tachline.bench.proxy.ProxyBench;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.scale.AnalyzeCommand;
import dev.tachline.bench.scale.FreshnessCommand;
import dev.tachline.bench.scale.ScalingCommand;
import dev.tachline.bench.scale.SoakCommand;
import dev.tachline.bench.sinks.QueriesCommand;
import dev.tachline.bench.sinks.SinksCommand;
import dev.tachline.bench.throughput.ThroughputCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bench/run}. */
@Command(
    name = "bench/run",
    description =
        "Measures Tachline on this machine. See docs/performance.md and docs/reliability.md.",
    subcommands = {
      ThroughputCommand.class,
      ScalingCommand.class,
      SoakCommand.class,
      FreshnessCommand.class,
      AnalyzeCommand.class,
      SinksCommand.class,
      QueriesCommand.class,
      EmitterBench.class,
      ProxyBench.class,
      StartupCommand.class,
      FaultsCommand.class,
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    CommandLine commands = new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true);
    commands
        .getSubcommands()
        .values()
        .forEach(command -> command.getCommandSpec().usageMessage().showDefaultValues(true));
    commands.setExecutionExceptionHandler(
        (fault, command, parsed) -> {
          if (!(fault instanceof BenchFailure)) {
            throw fault;
          }
          command.getErr().println("Failed: " + fault.getMessage());
          return 1;
        });
    System.exit(commands.execute(args));
  }
}
