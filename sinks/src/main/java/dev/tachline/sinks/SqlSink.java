package dev.tachline.sinks;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.wire.WireFormat;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies the output topics into the store, each record exactly once.
 *
 * <p>An outage of the database, the registry or the brokers is a wait. The sink stops only when
 * going on would lose or double rows, or when Kafka refuses its settings.
 */
public final class SqlSink implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SqlSink.class);
  private static final Duration PAUSE = Duration.ofMillis(500);
  private static final Duration WARNING_INTERVAL = Duration.ofSeconds(30);

  private final Supplier<Copier> connect;
  private final SinkMetrics metrics;
  private final Thread thread = new Thread(this::run, "tachline-sink");
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  private volatile boolean closing;
  private volatile boolean running;
  private long warningDueNanos = System.nanoTime();

  private SqlSink(Supplier<Copier> connect, SinkMetrics metrics) {
    this.connect = connect;
    this.metrics = metrics;
  }

  /**
   * Returns at once. The store stays the caller's to close, after the sink.
   *
   * @param kafka client settings, with {@code bootstrap.servers}
   */
  public static SqlSink start(
      Store store,
      Map<String, String> kafka,
      Topics topics,
      WireFormat wire,
      MeterRegistry registry) {
    SinkMetrics metrics = new SinkMetrics(registry);
    Map<String, String> settings = Map.copyOf(kafka);
    SqlSink sink = new SqlSink(() -> new Copier(store, settings, topics, wire, metrics), metrics);
    sink.thread.start();
    return sink;
  }

  /** False before the first read, while waiting out an outage, and once stopped. */
  public boolean isRunning() {
    return running;
  }

  /** Committed output records not yet stored, transaction markers included. Up to a second old. */
  public long lagRecords() {
    return metrics.lagRecords();
  }

  /** Completes after {@link #close}, or with a {@link SinkException} if the sink cannot go on. */
  public CompletableFuture<Void> stopped() {
    return stopped;
  }

  /** Waits for a write in progress. What was read but not written is read again next time. */
  @Override
  public void close() {
    closing = true;
    if (Thread.currentThread().equals(thread)) {
      return;
    }
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    Throwable failure = null;
    try {
      copyUntilClosed();
    } catch (InterruptedException | RuntimeException | Error e) {
      // Closing interrupts whichever call is in progress, and each has its own way to say so.
      failure = closing ? null : e;
    }
    running = false;
    if (failure == null) {
      stopped.complete(null);
    } else {
      stopped.completeExceptionally(
          failure instanceof SinkException
              ? failure
              : new SinkException("The sink cannot go on: " + rootOf(failure), failure));
    }
  }

  private void copyUntilClosed() throws InterruptedException {
    Copier copier = null;
    try {
      while (!closing) {
        try {
          if (copier == null) {
            copier = connect.get();
          }
          copier.step();
          running = true;
        } catch (StoreException | RegistryUnavailableException | KafkaException e) {
          if (closing || !isOutage(e)) {
            throw e;
          }
          waitOut(e);
        }
      }
    } finally {
      // Kafka's clients do not close on an interrupted thread.
      Thread.interrupted();
      if (copier != null) {
        copier.close();
      }
    }
  }

  private void waitOut(RuntimeException outage) throws InterruptedException {
    running = false;
    metrics.retried();
    if (System.nanoTime() - warningDueNanos >= 0) {
      warningDueNanos = System.nanoTime() + WARNING_INTERVAL.toNanos();
      LOG.warn("The sink is waiting, and will resume where it left off. {}", outage.getMessage());
    }
    Thread.sleep(PAUSE.toMillis());
  }

  private static boolean isOutage(RuntimeException failure) {
    if (!(failure instanceof KafkaException)) {
      return true;
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      // Kafka reports a name that does not resolve yet as a fault in the settings.
      if (cause instanceof RetriableException
          || String.valueOf(cause.getMessage()).contains("No resolvable bootstrap")) {
        return true;
      }
    }
    return false;
  }

  private static String rootOf(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure.toString().lines().findFirst().orElse("") : rootOf(cause);
  }
}
