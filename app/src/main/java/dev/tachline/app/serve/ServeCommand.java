package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.broker.EmbeddedBroker;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.logging.FileLogging;
import dev.tachline.app.logging.Printable;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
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
      "Runs the pipeline and its HTTP API until Ctrl-C.",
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
    HttpPort.requireFree(plan.address());
    try (DataFolder folder = DataFolder.open(plan.dataDir());
        BrokerPort brokerPort = plan.embedsBroker() ? chooseBrokerPort(plan) : null) {
      serve(plan, folder, brokerPort == null ? 0 : brokerPort.number());
    }
    say("Stopped.");
    return 0;
  }

  private void serve(Plan plan, DataFolder folder, int brokerPort) {
    Lifetime lifetime = new Lifetime();
    StopSignals.onStop(lifetime::stop);
    SchemaRegistry registry = openRegistry(plan, folder);
    FileLogging.start(folder.log());
    String seeLog = " See " + folder.log();
    EmbeddedBroker.onFatalFault(() -> say("The embedded Kafka broker failed." + seeLog));
    plan.warnings().forEach(warning -> say("Warning: " + warning));
    say("Starting Tachline, with its data in " + folder.path());

    Optional<Lifetime.Fault> fault =
        new Server(plan, folder, brokerPort, registry, lifetime, this::say).run();
    if (fault.isPresent()) {
      throw failure(fault.get(), seeLog);
    }
  }

  private BrokerPort chooseBrokerPort(Plan plan) {
    int usual = BrokerPort.DEFAULT;
    BrokerPort port = BrokerPort.choose(plan.kafkaPort(), usual, plan.address().getPort());
    if (plan.kafkaPort() == null && port.number() != usual) {
      say("Port " + usual + " is taken, so the embedded Kafka uses " + port.number() + ".");
    }
    return port;
  }

  private static SchemaRegistry openRegistry(Plan plan, DataFolder folder) {
    try {
      return plan.registry() == null
          ? LocalSchemaRegistry.open(folder.registry())
          : HttpSchemaRegistry.create(plan.registry(), plan.configuration().registry());
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, String.valueOf(e.getMessage()), e);
    } catch (UncheckedIOException e) {
      throw new CommandFailure(FAILED, Causes.describe(e), e);
    }
  }

  private static CommandFailure failure(Lifetime.Fault fault, String seeLog) {
    Throwable cause = Causes.unwrap(fault.cause());
    if (cause instanceof CommandFailure failure) {
      return failure;
    }
    // At this level it reaches the file alone, and the console gets the line below.
    LoggerFactory.getLogger(ServeCommand.class).info("The {} failed.", fault.part(), cause);
    String reason = Causes.describe(cause).replaceFirst("(?<![.?])$", ".");
    return new CommandFailure(FAILED, "The " + fault.part() + " failed: " + reason + seeLog, cause);
  }

  private void say(String line) {
    command.commandLine().getErr().println(Printable.line(line));
  }
}
