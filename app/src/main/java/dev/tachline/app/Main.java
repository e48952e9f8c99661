package dev.tachline.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.app.access.KeyCommand;
import dev.tachline.app.analyze.AnalyzeCommand;
import dev.tachline.app.billing.CreditCommand;
import dev.tachline.app.billing.EraseCommand;
import dev.tachline.app.billing.InvoiceCommand;
import dev.tachline.app.billing.ReportCommand;
import dev.tachline.app.check.CheckCommand;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ErrorMessages;
import dev.tachline.app.cli.Version;
import dev.tachline.app.deadletters.DeadLettersCommand;
import dev.tachline.app.demo.DemoCommand;
import dev.tachline.app.explain.ExplainCommand;
import dev.tachline.app.export.ExportCommand;
import dev.tachline.app.prices.ImportPricesCommand;
import dev.tachline.app.proxy.ProxyCommand;
import dev.tachline.app.reprocess.ReprocessCommand;
import dev.tachline.app.send.SendCommand;
import dev.tachline.app.serve.ServeCommand;
import dev.tachline.app.simulate.SimulateCommand;
import dev.tachline.app.topics.TopicsCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code tachline} command. Results go to standard output, all else to standard error. */
@Command(
    name = "tachline",
    description = "Latency, goodput and cost analytics for LLM inference fleets.",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    scope = ScopeType.INHERIT,
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      ServeCommand.class,
      CheckCommand.class,
      TopicsCommand.class,
      AnalyzeCommand.class,
      SendCommand.class,
      ProxyCommand.class,
      SimulateCommand.class,
      ExplainCommand.class,
      ReportCommand.class,
      InvoiceCommand.class,
      CreditCommand.class,
      ImportPricesCommand.class,
      ExportCommand.class,
      DeadLettersCommand.class,
      ReprocessCommand.class,
      EraseCommand.class,
      KeyCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Main implements Callable<Integer> {
  private final PrintWriter err;

  private Main(PrintWriter err) {
    this.err = err;
  }

  public static void main(String[] args) {
    // System.out would follow the locale, and hide a failed write.
    PrintWriter err = utf8(FileDescriptor.err);
    int exitCode = CommandFailure.FAILED;
    try {
      exitCode = run(args, utf8(FileDescriptor.out), err);
    } catch (OutOfMemoryError e) {
      err.println("Tachline ran out of memory. Give it more, as with JAVA_OPTS=-Xmx8g.");
    }
    System.exit(exitCode);
  }

  /** Runs one command, and returns its exit code: 0 done, 1 failed, 2 bad usage. */
  public static int run(String[] args, PrintWriter out, PrintWriter err) {
    int exitCode =
        new CommandLine(new Main(err))
            .setOut(out)
            .setErr(err)
            // A file's name may begin with @.
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(ErrorMessages::badUsage)
            .setExecutionExceptionHandler(
                (fault, command, parsed) -> ErrorMessages.failed(fault, err))
            .execute(args);
    if (out.checkError() && exitCode == 0) {
      err.println("Could not write all of the result to standard output.");
      exitCode = CommandFailure.FAILED;
    }
    err.flush();
    return exitCode;
  }

  @Override
  public Integer call() {
    new CommandLine(this).usage(err);
    return CommandFailure.BAD_USAGE;
  }

  private static PrintWriter utf8(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }
}
