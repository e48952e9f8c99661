package dev.tachline.streams;

import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.HistoryTopics;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;

/** Keeps the topology running, and takes it over to any partitions that the events topic gains. */
public final class Pipeline implements AutoCloseable {
  /** Events on an added partition wait this long to be noticed, while timeouts run. */
  private static final long LOOK_MILLIS = 1000;

  private final PipelineSettings settings;
  private final Admin admin;
  private final WireFormat wire;
  private final MeterRegistry meters;
  private final @Nullable History history;
  private final LogWatch watch;
  private final AbandonedTransactions abandoned;
  private final Growth growth;
  private final Thread keeper = new Thread(this::keep, "tachline-pipeline");
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  /** Null while the state moves. */
  private volatile @Nullable TopologyRun run;

  private Pipeline(
      PipelineSettings settings,
      Admin admin,
      WireFormat wire,
      MeterRegistry meters,
      @Nullable History history) {
    int partitions = TopicSetup.check(admin, settings.topics());
    TopicSetup.requireNoFlinkJob(admin, settings.topics());
    if (history == null) {
      HistoryTopics.requireNone(admin, settings.topics());
    }
    this.history = history;
    this.settings = settings;
    this.admin = admin;
    this.wire = wire;
    this.meters = meters;
    this.watch = new LogWatch(admin, settings, partitions);
    this.abandoned = new AbandonedTransactions(admin, settings.applicationId());
    this.growth = new Growth(admin, settings, wire, abandoned);
    keeper.setDaemon(true);
  }

  /**
   * Starts the topology on topics that exist, without waiting for it to run.
   *
   * @throws TopicSetupException if the topics would break a guarantee
   * @throws RegistryUnavailableException if the schemas cannot be registered
   */
  public static Pipeline start(
      PipelineSettings settings, SchemaRegistry registry, MeterRegistry meters) {
    return start(settings, registry, meters, null);
  }

  /** The same, but with a {@code history} the topology reprocesses that, and never grows. */
  public static Pipeline start(
      PipelineSettings settings,
      SchemaRegistry registry,
      MeterRegistry meters,
      @Nullable History history) {
    WireFormat wire = WireFormat.connect(registry, settings.topics());
    Admin admin = Admin.create(new HashMap<String, Object>(settings.kafka()));
    try {
      Pipeline pipeline = new Pipeline(settings, admin, wire, meters, history);
      pipeline.begin();
      return pipeline;
    } catch (RuntimeException e) {
      admin.close(Duration.ZERO);
      throw e;
    }
  }

  private void begin() {
    if (history != null || !growth.mayBeDue(watch.partitions())) {
      startRun(watch.partitions());
    }
    watch.start();
    abandoned.start();
    keeper.start();
    Gauge.builder("tachline.topology.lag.records", watch, LogWatch::lagRecords)
        .description("Records of the events topic that the topology has yet to commit")
        .register(meters);
  }

  private void keep() {
    try {
      while (!stopped.isDone()) {
        step();
        Thread.sleep(LOOK_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error e) {
      stopped.completeExceptionally(e);
    }
  }

  private void step() {
    TopologyRun current = run;
    // Asked before the count, since added partitions can be what stopped it.
    IllegalStateException fault = current == null ? null : current.fault().getNow(null);
    int partitions = history == null ? watch.countPartitions() : watch.partitions();
    if (current == null || partitions > current.partitions()) {
      stopRun();
      if (growth.attempt(partitions)) {
        startRun(partitions);
      }
    } else if (fault != null) {
      stopped.completeExceptionally(fault);
    }
  }

  private synchronized void startRun(int partitions) {
    if (!stopped.isDone()) {
      TopologyRun next = new TopologyRun(settings, partitions, wire, watch, meters, history);
      run = next;
      next.start(meters);
    }
  }

  private synchronized void stopRun() {
    TopologyRun current = run;
    run = null;
    if (current != null) {
      current.close();
    }
  }

  public boolean isRunning() {
    return streamsState() == KafkaStreams.State.RUNNING;
  }

  /** Whether an event's schema cannot be fetched, which holds up all that is behind it. */
  public boolean waitsForRegistry() {
    TopologyRun current = run;
    return current != null && current.waitsForRegistry();
  }

  /** While the topology rests because partitions were added: what is being done or waited for. */
  public Optional<String> growth() {
    return run == null ? growth.status() : Optional.empty();
  }

  /** The state of Kafka Streams in lower case, such as {@code rebalancing}. */
  public String state() {
    return streamsState().name().toLowerCase(Locale.ROOT);
  }

  private KafkaStreams.State streamsState() {
    TopologyRun current = run;
    if (current != null) {
      return current.state();
    }
    return stopped.isDone() ? KafkaStreams.State.NOT_RUNNING : KafkaStreams.State.REBALANCING;
  }

  /** Records of the events topic that are not committed yet, heartbeats included. */
  public long lagRecords() {
    return watch.lagRecords();
  }

  /** Completes when the pipeline is closed, or with the fault that stopped it for good. */
  public CompletableFuture<Void> stopped() {
    return stopped;
  }

  /** Commits what has been done and stops. A move of the state is left for the next start. */
  @Override
  public void close() {
    stopped.complete(null);
    watch.close();
    abandoned.close();
    stopRun();
    // Only now, as Kafka Streams cannot stop cleanly on a thread that is interrupted.
    keeper.interrupt();
    admin.close(Duration.ZERO);
  }
}
