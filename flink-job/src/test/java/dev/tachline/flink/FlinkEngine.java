package dev.tachline.flink;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.topology.TestEngine;
import dev.tachline.config.ClientCheck;
import dev.tachline.flink.operator.Total;
import dev.tachline.flink.settings.ShippedConfig;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.range.RangeTotals;
import dev.tachline.topics.range.Reprocessing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.kafka.clients.admin.Admin;

/** The job on a prefix of its own. A fault ends it, unless a test allows restarts. */
final class FlinkEngine extends TestEngine {
  Supplier<TestCluster> cluster = TestCluster::shared;
  int parallelism = 2;
  int restarts;
  String savepoint;
  boolean takeOver;
  JobID job;

  private final Path dir;
  private final ShippedConfig config;
  private CompletableFuture<JobResult> result;
  private long startedMicros;

  FlinkEngine(String yaml, Path dir) {
    this(SharedServer.freshPrefix(), yaml, dir);
  }

  FlinkEngine(String prefix, String yaml, Path dir) {
    super(SharedServer.get().kafka(), new Topics(prefix), SharedServer.get().registry());
    this.dir = dir;
    this.config = configure(yaml);
    try (Admin admin = openAdmin()) {
      TopicSetup.ensure(admin, topics, PARTITIONS, null);
    }
  }

  @Override
  public void start() {
    submit(graph(config, null));
  }

  /** Keeps a savepoint for the next start, in the format that upgrades use. */
  @Override
  public void stop() {
    await(() -> assertThat(out.clockMicros()).isGreaterThan(startedMicros));
    String folder = dir.resolve("savepoints").toUri().toString();
    savepoint =
        call(
            () ->
                cluster
                    .get()
                    .flink()
                    .stopWithSavepoint(job, folder, false, SavepointFormatType.CANONICAL)
                    .get(2, MINUTES));
    awaitEnd();
  }

  /** Runs a range of this prefix's events under another configuration, to its end. */
  RangeTotals reprocess(String yaml, Reprocessing replay) {
    submit(graph(configure(yaml), replay));
    return Total.ofRange(awaitEnd());
  }

  /** Throws if the job fails. */
  JobExecutionResult awaitEnd() {
    CompletableFuture<JobResult> ending = result;
    JobResult ended = call(() -> ending.get(2, MINUTES));
    result = null;
    return call(() -> ended.toJobExecutionResult(getClass().getClassLoader()));
  }

  StreamGraph graph() {
    return graph(config, null);
  }

  long gauge(String name) throws IOException, InterruptedException {
    return TestCluster.gauge(cluster.get().rest(), job.toString(), name);
  }

  @Override
  protected void checkEngine() {
    if (result != null && result.isDone()) {
      awaitEnd();
      throw new AssertionError("The job ended by itself.");
    }
  }

  @Override
  public void close() {
    if (result != null) {
      CompletableFuture<?> unused = cluster.get().flink().cancelJob(job);
      call(() -> result.get(2, MINUTES));
    }
    super.close();
  }

  private ShippedConfig configure(String yaml) {
    try {
      Path file = Files.createTempFile(dir, "tachline", ".yaml");
      Files.writeString(file, SharedServer.on(topics.prefix(), yaml));
      return ShippedConfig.read(file, Map.of(), ClientCheck.NONE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private StreamGraph graph(ShippedConfig shipped, Reprocessing replay) {
    Configuration flink = new Configuration();
    flink.setString("parallelism.default", String.valueOf(parallelism));
    flink.setString("execution.checkpointing.dir", dir.resolve("checkpoints").toUri().toString());
    flink.setString("restart-strategy.type", "fixed-delay");
    flink.setString("restart-strategy.fixed-delay.attempts", String.valueOf(restarts));
    if (savepoint != null && replay == null) {
      flink.setString("execution.state-recovery.path", savepoint);
    }
    SharedServer server = SharedServer.get();
    StreamExecutionEnvironment env = new StreamExecutionEnvironment(flink);
    TachlineJob.addTo(
        env,
        new JobSettings(
            shipped, server.brokers, server.registryUrl, Duration.ofMillis(500), replay, takeOver));
    return env.getStreamGraph();
  }

  private void submit(StreamGraph graph) {
    startedMicros = nowMicros();
    job = call(() -> cluster.get().flink().submitJob(graph.getJobGraph()).get().getJobID());
    result = cluster.get().flink().requestJobResult(job);
  }

  private static <T> T call(Callable<T> action) {
    try {
      return action.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
