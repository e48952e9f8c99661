package dev.tachline.flink.run;

import static dev.tachline.flink.run.Failure.requireUsage;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a run with no cluster, and the Flink configuration that they make. */
final class LocalOptions {
  static final int MAX_PORT = 65_535;

  /** Flink's REST API takes jobs from anyone who reaches it. */
  static final String LOOPBACK = "127.0.0.1";

  private static final int MAX_PARALLELISM = 1024;

  @Option(
      names = "--data-dir",
      paramLabel = "FOLDER",
      description = "No cluster: where checkpoints are kept. Default: ./tachline-flink.")
  private @Nullable Path dataDir;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "No cluster: the port of Flink's REST API, on 127.0.0.1. Default: a free one.")
  private @Nullable Integer port;

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description = "No cluster: tasks for each operator. Default: half of the cores.")
  private @Nullable Integer parallelism;

  @Option(
      names = "-D",
      paramLabel = "KEY=VALUE",
      description = "No cluster: one of Flink's own settings.")
  private final Map<String, String> overrides = new LinkedHashMap<>();

  void requireNone() {
    requireUsage(
        dataDir == null && port == null && parallelism == null && overrides.isEmpty(),
        "--data-dir, --port, --parallelism and -D are for a run with no cluster. Give flink run"
            + " its own -p and -D before the jar's name.");
  }

  void check() {
    requireUsage(!dataDir().toString().isEmpty(), "--data-dir is empty. Name a folder.");
    requireUsage(
        port() >= 0 && port() <= MAX_PORT, "--port is " + port + ". Use 0 to " + MAX_PORT + ".");
    requireUsage(
        parallelism() >= 1 && parallelism() <= MAX_PARALLELISM,
        "--parallelism is " + parallelism + ". Use 1 to " + MAX_PARALLELISM + ".");
  }

  Path dataDir() {
    return requireNonNullElse(dataDir, Path.of("./tachline-flink"));
  }

  int port() {
    return requireNonNullElse(port, 0);
  }

  int parallelism() {
    return requireNonNullElse(
        parallelism, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
  }

  /** Defaults, then the user's settings, then what safety and resuming rest on. */
  Configuration flink(Path scratch, Path checkpoints) {
    Configuration flink = new Configuration();
    flink.set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(256));
    flink.set(
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
        Duration.ofSeconds(10));
    flink.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
    flink.set(RestOptions.SERVER_NUM_THREADS, 1);

    overrides.forEach(flink::setString);

    flink.set(CoreOptions.DEFAULT_PARALLELISM, parallelism());
    flink.set(RestOptions.ADDRESS, LOOPBACK);
    flink.set(RestOptions.BIND_ADDRESS, LOOPBACK);
    flink.set(RestOptions.BIND_PORT, String.valueOf(port()));
    flink.set(JobManagerOptions.BIND_HOST, LOOPBACK);
    flink.set(TaskManagerOptions.HOST, LOOPBACK);
    flink.set(TaskManagerOptions.BIND_HOST, LOOPBACK);
    flink.set(CoreOptions.TMP_DIRS, scratch.toString());
    flink.set(WebOptions.TMP_DIR, scratch.toString());
    flink.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, Snapshots.url(checkpoints));
    flink.set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, true);
    flink.set(CheckpointingOptions.MAX_RETAINED_CHECKPOINTS, Snapshots.RETAINED);
    flink.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    return flink;
  }
}
