package dev.tachline.flink.run;

import dev.tachline.flink.JobSettings;
import dev.tachline.flink.TachlineJob;
import java.net.BindException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs the job on a Flink cluster inside this process, from the state that the last run left. */
final class LocalRun {
  private static final int REPROCESSING_RESTARTS = 5;

  private final JobSettings settings;
  private final Consumer<String> say;
  private final LocalFolder folder;
  private final Snapshots snapshots;
  private final Configuration flink;
  private final MiniCluster cluster;
  private final CompletableFuture<Void> stop = new CompletableFuture<>();

  private LocalRun(
      JobSettings settings, LocalOptions options, LocalFolder folder, Consumer<String> say)
      throws Exception {
    this.settings = settings;
    this.say = say;
    this.folder = folder;
    // Reprocessing is never resumed, and must not touch what a live job left for this prefix.
    snapshots =
        new Snapshots(settings.reprocessing() == null ? folder.checkpoints() : folder.scratch());
    flink = options.flink(folder.scratch(), snapshots.run());
    if (settings.reprocessing() != null) {
      flink.set(
          RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS,
          REPROCESSING_RESTARTS);
    }
    cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(flink)
                .setCommonBindAddress(LocalOptions.LOOPBACK)
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(options.parallelism())
                .build());
  }

  /** Returns the job's result, or nothing if it was asked to stop. */
  static Optional<JobExecutionResult> execute(
      JobSettings settings, LocalOptions options, Consumer<String> say) throws Exception {
    options.check();
    boolean live = settings.reprocessing() == null;
    try (LocalFolder folder = LocalFolder.open(options.dataDir(), settings.outputPrefix())) {
      LocalLogging.start(folder.log());
      // Nothing runs yet, so there is nothing to save.
      StopSignals.onStop(() -> System.exit(live ? 0 : Failure.FAILED));
      new Servers(settings.services())
          .await(live ? ChronoUnit.FOREVER.getDuration() : JobCommand.PATIENCE, say);
      return new LocalRun(settings, options, folder, say).onNewCluster(options.port());
    }
  }

  private Optional<JobExecutionResult> onNewCluster(int port) throws Exception {
    StopSignals.onStop(
        () -> {
          if (!stop.complete(null)) {
            // The second Ctrl-C. The next start treats this as it does a kill.
            Runtime.getRuntime().halt(Failure.FAILED);
          }
        });
    try {
      cluster.start();
    } catch (Exception e) {
      if (ExceptionUtils.findThrowable(e, BindException.class).isPresent()) {
        throw new Failure(
            Failure.FAILED,
            "Port " + port + " is in use. Stop the other process or pass --port.",
            e);
      }
      throw e;
    }
    try {
      List<Path> earlier = snapshots.earlier();
      return earlier.isEmpty() ? from(null) : fromNewestThatFits(earlier);
    } finally {
      LocalJob.within(LocalJob.SHORT_WAIT, cluster.closeAsync());
    }
  }

  /** The job itself checks a snapshot against what Kafka holds, and refuses all but one. */
  private Optional<JobExecutionResult> fromNewestThatFits(List<Path> earlier) throws Exception {
    List<String> refusals = new ArrayList<>();
    for (Path snapshot : earlier) {
      say.accept((refusals.isEmpty() ? "Resuming from " : "That does not fit. Trying ") + snapshot);
      try {
        return from(snapshot);
      } catch (JobExecutionException e) {
        refusals.add(Failure.refusal(e).filter(any -> !snapshots.hasOwn()).orElseThrow(() -> e));
      }
    }
    if (settings.takeOver()) {
      say.accept("No saved state fits, so the job takes over without any.");
      return from(null);
    }
    throw new Failure(
        Failure.FAILED,
        "%s%nNothing in %s fits. If the topics were made anew, delete that folder."
            .formatted(refusals.get(0), folder.checkpoints()),
        null);
  }

  private Optional<JobExecutionResult> from(@Nullable Path snapshot) throws Exception {
    Configuration attempt = new Configuration(flink);
    if (snapshot != null) {
      attempt.set(StateRecoveryOptions.SAVEPOINT_PATH, Snapshots.url(snapshot));
      attempt.set(StateRecoveryOptions.RESTORE_MODE, RecoveryClaimMode.NO_CLAIM);
    }
    StreamExecutionEnvironment env = new StreamExecutionEnvironment(attempt);
    TachlineJob.addTo(env, settings);
    var graph = env.getStreamGraph();
    graph.setJobName(settings.jobName());
    LocalJob job =
        new LocalJob(cluster, cluster.submitJob(graph.getJobGraph()).get().getJobID(), say);
    Optional<JobExecutionResult> result = job.watch(snapshots, stop);
    if (result.isEmpty() && settings.reprocessing() != null) {
      throw new Failure(
          Failure.FAILED,
          "Stopped, with only part of the results written. Run it again with a new --output-prefix.",
          null);
    }
    if (result.isEmpty()) {
      say.accept("Stopping...");
      job.stop(snapshots, new Servers(settings.services()).kafkaOutage().isEmpty());
    }
    return result;
  }
}
