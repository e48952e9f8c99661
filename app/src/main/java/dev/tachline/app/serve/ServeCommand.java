package dev.tachline.app.serve;

import dev.tachline.app.cli.ConfigOption;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code tachline serve}. */
@Command(
    name = "serve",
    sortOptions = false,
    sortSynopsis = false,
    description = {
      "Run the pipeline and its HTTP API until Ctrl-C.",
      "Kafka, the schema registry and the database are embedded, unless an option replaces them."
    })
public final class ServeCommand implements Callable<Integer> {
  @Mixin private final ConfigOption config = new ConfigOption();
  @Mixin private final ServeOptions options = new ServeOptions();

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  private CommandSpec command;

  @Override
  public Integer call() {
    Plan plan = options.plan(config.load());
    new Serving(command.commandLine().getErr(), config.loaded()).run(plan, server -> {});
    return 0;
  }
}
