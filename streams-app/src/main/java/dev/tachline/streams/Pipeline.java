package dev.tachline.streams;

import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.Heartbeats;
import dev.tachline.topics.HistoryTopics;
import dev.tachline.topics.PatientDecoder;
import dev.tachline.topics.TopicSetup;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running topology, with the heartbeats that keep its clock going. */
public final class Pipeline implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(20);

  private final Admin admin;
  private final PatientDecoder decoder;
  private final LogWatch watch;
  private final AbandonedTransactions abandoned;
  private final KafkaStreams streams;
  private final KafkaStreamsMetrics metrics;
  private final Heartbeats heartbeats;
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private final Fencing fencing = new Fencing();
  private volatile boolean closing;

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
    this.admin = admin;
    this.decoder = new PatientDecoder(wire);
    this.watch = new LogWatch(admin, settings, partitions);
    this.abandoned = new AbandonedTransactions(admin, settings.applicationId());
    Wiring wiring =
        new Wiring(
            settings.policy(),
            settings.alerts(),
            settings.topics(),
            partitions,
            new HeapShares(Runtime.getRuntime().maxMemory(), partitions),
            wire,
            decoder,
            watch,
            new CommitPace(settings.streams()),
            new Pressure(meters),
            history);
    this.streams =
        new StreamsWithoutStoreMetrics(
            PipelineTopology.build(wiring), StreamsProperties.of(settings, partitions));
    this.metrics = new KafkaStreamsMetrics(streams);
    this.heartbeats =
        new Heartbeats(settings.kafka(), settings.topics().events(), partitions, wire);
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

  /** The same, but with a {@code history} the topology reprocesses that. */
  public static Pipeline start(
      PipelineSettings settings,
      SchemaRegistry registry,
      MeterRegistry meters,
      @Nullable History history) {
    WireFormat wire = WireFormat.connect(registry, settings.topics());
    Admin admin = Admin.create(new HashMap<String, Object>(settings.kafka()));
    Pipeline pipeline;
    try {
      pipeline = new Pipeline(settings, admin, wire, meters, history);
    } catch (RuntimeException e) {
      admin.close(Duration.ZERO);
      throw e;
    }
    pipeline.run(meters);
    if (history == null) {
      pipeline.heartbeats.start();
    }
    return pipeline;
  }

  private void run(MeterRegistry meters) {
    streams.setUncaughtExceptionHandler(this::onFault);
    streams.setStateListener(
        (now, before) -> {
          if (now == KafkaStreams.State.ERROR) {
            stopped.completeExceptionally(
                new IllegalStateException("The topology stopped. The log says why."));
          }
        });
    streams.start();
    watch.start();
    abandoned.start();
    metrics.bindTo(meters);
    Gauge.builder("tachline.topology.lag.records", watch, LogWatch::lagRecords)
        .description("Records of the events topic that the topology has yet to commit")
        .register(meters);
  }

  private StreamThreadExceptionResponse onFault(Throwable fault) {
    if (closing) {
      return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }
    Throwable root = Faults.rootOf(fault);
    if (root instanceof FencedInstanceIdException && fencing.showsRival(System.nanoTime())) {
      return stop(
          "another process keeps taking its place in Kafka. Give each a data folder of its own, never a copy of one that is in use.",
          fault);
    }
    if (Faults.mayPass(fault)) {
      LOG.warn("The topology starts again from its last commit: {}", root.toString());
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    return stop(
        root instanceof IncompatibleStateException ? root.getMessage() : root.toString(), fault);
  }

  private StreamThreadExceptionResponse stop(@Nullable String why, Throwable fault) {
    stopped.completeExceptionally(new IllegalStateException("The topology stopped: " + why, fault));
    return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
  }

  public boolean isRunning() {
    return streams.state() == KafkaStreams.State.RUNNING;
  }

  /** Whether an event's schema cannot be fetched, which holds up all that is behind it. */
  public boolean waitsForRegistry() {
    return decoder.isWaiting();
  }

  /** The state of Kafka Streams in lower case, such as {@code rebalancing}. */
  public String state() {
    return streams.state().name().toLowerCase(Locale.ROOT);
  }

  /** Records of the events topic that are not committed yet, heartbeats included. */
  public long lagRecords() {
    return watch.lagRecords();
  }

  /** Completes when the pipeline is closed, or with the fault that stopped it for good. */
  public CompletableFuture<Void> stopped() {
    return stopped;
  }

  /** Commits what has been done and stops. */
  @Override
  public void close() {
    closing = true;
    heartbeats.close();
    decoder.close();
    watch.close();
    abandoned.close();
    metrics.close();
    stopped.complete(null);
    if (!streams.close(CLOSE_WAIT)) {
      LOG.warn("The topology did not stop in time. It will resume from its last commit.");
    }
    admin.close(Duration.ZERO);
  }
}
