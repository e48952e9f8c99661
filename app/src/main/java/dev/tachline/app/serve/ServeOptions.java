package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.BAD_USAGE;

import dev.tachline.app.cli.Brokers;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.RoleNames;
import dev.tachline.config.Configuration;
import dev.tachline.sinks.Store;
import dev.tachline.topics.Role;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code serve}, and the rules for which go together. */
public final class ServeOptions {
  static final int MAX_PORT = 65_535;

  @Option(
      names = "--data-dir",
      paramLabel = "FOLDER",
      description = "Where everything is kept. Default: ${DEFAULT-VALUE}.")
  private Path dataDir = Path.of("./tachline-data");

  @Mixin private final PortOptions ports = new PortOptions();

  @Option(
      names = "--fsync",
      description = "Have the embedded broker force each write to disk, to survive power loss.")
  private boolean fsync;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT,...",
      description = "Use these brokers instead of the embedded one.")
  private @Nullable String kafka;

  @Option(
      names = "--registry",
      paramLabel = "URL",
      description = "Use this Confluent-compatible schema registry instead of the embedded one.")
  private @Nullable String registry;

  @Option(
      names = "--db",
      paramLabel = "JDBC_URL",
      description = "Use this PostgreSQL database or DuckDB file instead of the data folder's.")
  private @Nullable String db;

  @Option(
      names = "--roles",
      paramLabel = "ROLE,...",
      description = "What this process runs. Default: ${DEFAULT-VALUE}.")
  private String roles = RoleNames.ALL;

  @Option(
      names = "--accept-loss",
      paramLabel = "TIME",
      description =
          "Go on without results that Kafka has lost. The sink names the time when it stops.")
  private @Nullable String acceptLoss;

  /**
   * Checks the options against each other and the configuration.
   *
   * @throws CommandFailure for bad usage
   */
  public Plan plan(Configuration configuration) {
    if (kafka != null) {
      Brokers.parse(kafka);
      require(
          ports.kafkaPort() == null,
          "--kafka-port is for the embedded broker, which --kafka replaces.");
      require(!fsync, "--fsync is for the embedded broker, which --kafka replaces.");
    }
    if (db != null) {
      requireDatabase(db);
    }
    Plan plan =
        new Plan(
            configuration,
            RoleNames.parseAll(roles),
            dataDir,
            ports.address(),
            ports.door(configuration.authKeys(), "Set auth.keys in --config"),
            kafka,
            ports.kafkaPort(),
            fsync || configuration.broker().fsync(),
            registry == null ? null : parseRegistry(registry),
            db,
            acceptLoss == null ? null : parseLossTime(acceptLoss),
            /* simulated= */ false);
    require(acceptLoss == null || plan.runs(Role.SINKS), "--accept-loss is for the sinks role.");
    if (plan.embedsBroker()) {
      requireFitsEmbeddedBroker(configuration);
    }
    return plan;
  }

  private static void requireFitsEmbeddedBroker(Configuration configuration) {
    Short replication = configuration.kafka().replication();
    require(
        replication == null || replication == 1,
        "kafka.replication is "
            + replication
            + ", but the embedded broker is one node. Pass --kafka, or remove the setting.");
    String protocol = configuration.kafka().client().getOrDefault("security.protocol", "PLAINTEXT");
    require(
        protocol.equalsIgnoreCase("PLAINTEXT"),
        "kafka.client sets security.protocol, but the embedded broker has no TLS or SASL."
            + " Pass --kafka, or remove the setting.");
  }

  private static URI parseRegistry(String text) {
    String problem = "--registry is not an HTTP URL, such as http://registry:8081.";
    try {
      URI url = new URI(text);
      require(text.matches("(?i)https?://.+") && url.getAuthority() != null, problem);
      return url;
    } catch (URISyntaxException e) {
      throw new CommandFailure(BAD_USAGE, problem, e);
    }
  }

  private static Instant parseLossTime(String text) {
    try {
      return Instant.parse(text);
    } catch (DateTimeParseException e) {
      throw new CommandFailure(
          BAD_USAGE,
          "--accept-loss "
              + text
              + " is not a time. Give the one that the sink named as it stopped.",
          e);
    }
  }

  private static void requireDatabase(String url) {
    try {
      Store.checkUrl(url);
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(BAD_USAGE, "--db: " + e.getMessage(), e);
    }
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new CommandFailure(BAD_USAGE, otherwise);
    }
  }
}
