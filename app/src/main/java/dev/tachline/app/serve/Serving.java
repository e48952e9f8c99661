package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.broker.EmbeddedBroker;
import dev.tachline.app.cli.Causes;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.Signals;
import dev.tachline.app.logging.FileLogging;
import dev.tachline.app.logging.Printable;
import dev.tachline.config.ConfigFile;
import dev.tachline.config.Configuration;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One run of a server, from taking its ports and folder to giving them back. */
public final class Serving {
  private final PrintWriter err;
  private final @Nullable ConfigFile watched;

  Serving(PrintWriter err, @Nullable ConfigFile watched) {
    this.watched = watched;
    this.err = err;
  }

  /**
   * Runs every part embedded, in an emptied folder that is marked as a demo's.
   *
   * @param guest gets this thread once the server is ready, and returns when it is to stop
   */
  public static void demo(
      Configuration configuration,
      Path dataDir,
      PortOptions ports,
      PrintWriter err,
      Consumer<ReadyServer> guest) {
    new Serving(err, null).run(Plan.ofDemo(configuration, dataDir, ports), guest);
  }

  void run(Plan plan, Consumer<ReadyServer> guest) {
    HttpPort.requireFree(plan.address());
    try (DataFolder folder = DataFolder.open(plan.dataDir());
        BrokerPort brokerPort = plan.embedsBroker() ? chooseBrokerPort(plan) : null) {
      if (plan.simulated()) {
        DemoFolder.claim(folder);
      } else {
        DemoFolder.requireOther(folder.path());
      }
      serve(plan, folder, brokerPort == null ? 0 : brokerPort.number(), guest);
    }
    say("Stopped.");
  }

  private void serve(Plan plan, DataFolder folder, int brokerPort, Consumer<ReadyServer> guest) {
    Lifetime lifetime = new Lifetime();
    Signals.onStop(lifetime::stop);
    SchemaRegistry registry = openRegistry(plan, folder);
    FileLogging.start(folder.log());
    String seeLog = " See " + folder.log();
    EmbeddedBroker.onFatalFault(() -> say("The embedded Kafka broker failed." + seeLog));
    plan.warnings().forEach(warning -> say("Warning: " + warning));
    say("Starting Tachline, with its data in " + folder.path());

    Optional<Lifetime.Fault> fault =
        new Server(plan, folder, brokerPort, registry, lifetime, this::say).run(watched, guest);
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
    LoggerFactory.getLogger(Serving.class).info("The {} failed.", fault.part(), cause);
    String reason = Causes.describe(cause).replaceFirst("(?<![.?])$", ".");
    return new CommandFailure(FAILED, "The " + fault.part() + " failed: " + reason + seeLog, cause);
  }

  private void say(String line) {
    err.println(Printable.line(line));
  }
}
