package dev.tachline.streams;

import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.Heartbeats;
import dev.tachline.topics.PatientDecoder;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Kafka Streams on one number of partitions, with the heartbeats that keep its clock going. */
final class TopologyRun implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TopologyRun.class);
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(20);

  private final int partitions;
  private final boolean live;
  private final PatientDecoder decoder;
  private final KafkaStreams streams;
  private final KafkaStreamsMetrics metrics;
  private final Heartbeats heartbeats;
  private final CompletableFuture<IllegalStateException> fault = new CompletableFuture<>();
  private final Fencing fencing = new Fencing();
  private volatile boolean closing;

  TopologyRun(
      PipelineSettings settings,
      int partitions,
      WireFormat wire,
      LogWatch watch,
      MeterRegistry meters,
      @Nullable History history) {
    this.live = history == null;
    this.partitions = partitions;
    this.decoder = new PatientDecoder(wire);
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

  void start(MeterRegistry meters) {
    streams.setUncaughtExceptionHandler(this::onFault);
    streams.setStateListener(
        (now, before) -> {
          if (now == KafkaStreams.State.ERROR) {
            fault.complete(new IllegalStateException("The topology stopped. The log says why."));
          }
        });
    streams.start();
    if (live) {
      heartbeats.start();
    }
    metrics.bindTo(meters);
  }

  private StreamThreadExceptionResponse onFault(Throwable thrown) {
    if (closing) {
      return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }
    Throwable root = Faults.rootOf(thrown);
    if (root instanceof FencedInstanceIdException && fencing.showsRival(System.nanoTime())) {
      return stop(
          "another process keeps taking its place in Kafka. Give each a data folder of its own, never a copy of one that is in use.",
          thrown);
    }
    if (Faults.mayPass(thrown)) {
      LOG.warn("The topology starts again from its last commit: {}", root.toString());
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    return stop(
        root instanceof IncompatibleStateException ? root.getMessage() : root.toString(), thrown);
  }

  private StreamThreadExceptionResponse stop(@Nullable String why, Throwable cause) {
    fault.complete(new IllegalStateException("The topology stopped: " + why, cause));
    return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
  }

  int partitions() {
    return partitions;
  }

  KafkaStreams.State state() {
    return streams.state();
  }

  boolean waitsForRegistry() {
    return decoder.isWaiting();
  }

  /** Completes with the fault that stops it for good, if one does. */
  CompletableFuture<IllegalStateException> fault() {
    return fault;
  }

  /** Commits what has been done and stops. */
  @Override
  public void close() {
    closing = true;
    heartbeats.close();
    decoder.close();
    metrics.close();
    if (!streams.close(CLOSE_WAIT)) {
      LOG.warn("The topology did not stop in time. It will resume from its last commit.");
    }
  }
}
