package dev.tachline.flink.run;

import static dev.tachline.flink.run.Failure.BAD_USAGE;
import static dev.tachline.flink.run.Failure.requireUsage;

import dev.tachline.config.ConfigException;
import dev.tachline.flink.JobSettings;
import dev.tachline.flink.settings.ShippedConfig;
import dev.tachline.topics.range.Reprocessing;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what the job does, wherever it runs. */
final class JobOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The YAML file that the other roles have.")
  private @Nullable Path config;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT,...",
      description = "The brokers. Default: ${DEFAULT-VALUE}, the one that serve embeds.")
  private String kafka = "127.0.0.1:7421";

  @Option(
      names = "--registry",
      paramLabel = "URL",
      description = "The schema registry. Default: ${DEFAULT-VALUE}, the one that serve embeds.")
  private String registry = "http://127.0.0.1:7420/registry";

  @Option(
      names = "--checkpoint-interval",
      paramLabel = "DURATION",
      description = "How often state is saved and results appear. Default: 2s.")
  private @Nullable String checkpointInterval;

  @Option(
      names = "--take-over",
      description = "Start with no state, where the last engine on this prefix stopped reading.")
  private boolean takeOver;

  @Option(
      names = "--output-prefix",
      paramLabel = "PREFIX",
      description = "Reprocess stored events into the topics of this new prefix, then exit.")
  private @Nullable String outputPrefix;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Reprocess what Kafka took at or after this RFC 3339 time. Default: all.")
  private @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "Reprocess what Kafka took before this time. Default: up to now.")
  private @Nullable String to;

  /**
   * Checks the options and the configuration, without calling any server.
   *
   * @throws Failure for bad usage
   */
  JobSettings settings(Map<String, String> environment) {
    for (String broker : kafka.split(",", -1)) {
      requireUsage(
          broker.strip().matches("\\S+:\\d{1,5}")
              && Integer.parseInt(broker.strip().replaceFirst(".*:", "")) <= LocalOptions.MAX_PORT,
          "--kafka: \"" + broker + "\" is not HOST:PORT, such as kafka1:9092.");
    }
    try {
      return new JobSettings(
          config == null
              ? ShippedConfig.DEFAULT
              : ShippedConfig.read(config, environment, ClientFaults::of),
          kafka,
          registryUrl(),
          interval(),
          reprocessing(),
          takeOver);
    } catch (ConfigException | IllegalArgumentException e) {
      throw new Failure(BAD_USAGE, String.valueOf(e.getMessage()), e);
    }
  }

  private URI registryUrl() {
    // The text is not repeated, nor the parser's fault kept, as the URL may hold a password.
    String problem = "--registry is not an HTTP URL, such as http://registry:8081.";
    requireUsage(registry.matches("(?i)https?://[^/?#].*"), problem);
    try {
      return new URI(registry);
    } catch (URISyntaxException e) {
      throw new Failure(BAD_USAGE, problem, null);
    }
  }

  private Duration interval() {
    if (checkpointInterval == null) {
      return JobSettings.DEFAULT_CHECKPOINT_INTERVAL;
    }
    String problem =
        "--checkpoint-interval (\"" + checkpointInterval + "\") is not a time from 100ms to 5m.";
    try {
      Duration interval = TimeUtils.parseDuration(checkpointInterval);
      requireUsage(interval.toSeconds() <= 300 && interval.toMillis() >= 100, problem);
      return interval;
    } catch (IllegalArgumentException e) {
      throw new Failure(BAD_USAGE, problem, e);
    }
  }

  private @Nullable Reprocessing reprocessing() {
    if (outputPrefix == null) {
      requireUsage(
          from == null && to == null,
          "--from and --to reprocess history, which needs --output-prefix for the results.");
      return null;
    }
    requireUsage(!takeOver, "--take-over is for the live job. Leave it out with --output-prefix.");
    return Reprocessing.parse(from, to, outputPrefix);
  }
}
