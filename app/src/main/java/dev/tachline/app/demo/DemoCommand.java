package dev.tachline.app.demo;

import dev.tachline.app.serve.PortOptions;
import dev.tachline.app.serve.Serving;
import dev.tachline.core.scenario.Scenario;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tachline demo}. */
@Command(
    name = "demo",
    sortOptions = false,
    sortSynopsis = false,
    description = {
      "Run the pipeline and its dashboard on a simulated fleet, until Ctrl-C.",
      "It loads three hours of history, and then runs live, with incidents to find."
    })
public final class DemoCommand implements Callable<Integer> {
  @Option(
      names = "--data-dir",
      paramLabel = "FOLDER",
      description =
          "The demo's own folder, whose data each run replaces. Default: ${DEFAULT-VALUE}.")
  private Path dataDir = Path.of("./tachline-demo");

  @Mixin private final PortOptions ports = new PortOptions();

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  private CommandSpec command;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = command.commandLine().getOut();
    PrintWriter err = command.commandLine().getErr();
    Scenario fleet = DemoFiles.fleet();
    Serving.demo(
        DemoFiles.configuration(),
        dataDir,
        ports,
        err,
        server -> new Show(server, out, err).run(fleet));
    return 0;
  }
}
