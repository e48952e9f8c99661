package dev.tachline.flink.run;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job that was submitted to the local cluster. It tells the user what becomes of it. */
record LocalJob(MiniCluster cluster, JobID id, Consumer<String> say) {
  static final Duration SHORT_WAIT = Duration.ofSeconds(10);

  private static final Logger LOG = LoggerFactory.getLogger(LocalJob.class);
  private static final Duration SAVEPOINT_WAIT = Duration.ofMinutes(1);

  /** Under the shortest pause before a restart, so that none goes unseen. */
  private static final Duration POLL = Duration.ofMillis(500);

  /** The value, or nothing if it fails or takes too long. */
  static <T> Optional<T> within(Duration limit, CompletableFuture<T> future)
      throws InterruptedException {
    try {
      return Optional.ofNullable(future.get(limit.toMillis(), TimeUnit.MILLISECONDS));
    } catch (ExecutionException | TimeoutException e) {
      return Optional.empty();
    }
  }

  /** Returns the result when the job ends, or nothing as soon as {@code stop} completes. */
  Optional<JobExecutionResult> watch(Snapshots snapshots, CompletableFuture<Void> stop)
      throws Exception {
    CompletableFuture<JobResult> result = cluster.requestJobResult(id);
    CompletableFuture<Object> either = CompletableFuture.anyOf(result, stop);
    boolean announced = false;
    boolean tidied = false;
    boolean restarting = false;
    while (!either.isDone()) {
      if (!announced && snapshots.hasOwn()) {
        announced = true;
        say.accept(
            "The job is running. Flink's REST API is ready at " + cluster.getRestAddress().get());
      }
      tidied = tidied || snapshots.dropEarlier();
      boolean wasRestarting = restarting;
      restarting = within(POLL, cluster.getJobStatus(id)).equals(Optional.of(JobStatus.RESTARTING));
      if (restarting && !wasRestarting) {
        within(SHORT_WAIT, cluster.getExecutionGraph(id))
            .map(graph -> graph.getFailureInfo())
            .map(ErrorInfo::getException)
            .ifPresent(
                fault ->
                    LOG.warn(
                        "The job restarts from its last checkpoint: {}",
                        Failure.rootMessage(fault)));
      }
      within(POLL, either);
    }
    return result.isDone()
        ? Optional.of(result.get().toJobExecutionResult(getClass().getClassLoader()))
        : Optional.empty();
  }

  /** A savepoint commits all that was written, so no open transaction is left to block readers. */
  void stop(Snapshots snapshots, boolean kafkaAnswers) throws InterruptedException {
    Optional<String> savepoint =
        kafkaAnswers
            ? within(
                SAVEPOINT_WAIT,
                cluster.stopWithSavepoint(
                    id, Snapshots.url(snapshots.run()), false, SavepointFormatType.NATIVE))
            : Optional.empty();
    say.accept(
        savepoint
            .map(path -> "Stopped with the savepoint " + path)
            .orElse("Stopped. The next start resumes from the last checkpoint."));
  }
}
