package dev.tachline.emitter;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets up an {@link Emitter}. A value out of range is an {@link IllegalArgumentException}. */
public final class EmitterBuilder {
  private static final long LEAST_BYTES = 64 * 1024;

  private final Destination destination;
  private final Map<String, String> labels = new LinkedHashMap<>();
  private @Nullable String node;
  private MeterRegistry registry = Metrics.globalRegistry;
  private long bufferBytes = 64L * 1024 * 1024;
  private @Nullable Path spoolFolder;
  private long spoolBytes;
  private Duration batchInterval = Duration.ofSeconds(1);
  private Duration keepAlive = Duration.ofSeconds(30);
  private Duration closeTimeout = Duration.ofSeconds(10);

  EmitterBuilder(Destination destination) {
    this.destination = requireNonNull(destination, "destination");
  }

  /** The node of every request that names no other. */
  public EmitterBuilder node(@Nullable String node) {
    this.node = node;
    return this;
  }

  /** A label for every request, such as a version or a region. */
  public EmitterBuilder label(String name, String value) {
    labels.put(requireNonNull(name, "name"), requireNonNull(value, "value"));
    return this;
  }

  /** Where the {@code tachline.emitter.*} meters go. By default, Micrometer's global registry. */
  public EmitterBuilder meters(MeterRegistry registry) {
    this.registry = requireNonNull(registry, "registry");
    return this;
  }

  /** The most heap that unsent events may take, as estimated. By default 64 MiB. */
  public EmitterBuilder bufferBytes(long bytes) {
    bufferBytes = size("bufferBytes", bytes);
    return this;
  }

  /**
   * Keeps unsent events in {@code folder} through an outage and a restart. The folder is made if
   * need be, and serves one emitter at a time.
   */
  public EmitterBuilder spool(Path folder, long maxBytes) {
    spoolFolder = requireNonNull(folder, "folder");
    spoolBytes = size("The spool's maxBytes", maxBytes);
    return this;
  }

  /** How often the chunks of an open request are sent. By default every second. */
  public EmitterBuilder batchInterval(Duration interval) {
    batchInterval = time("batchInterval", interval, Duration.ofMillis(10));
    return this;
  }

  /**
   * How often a silent request is reported as still open. By default every 30 seconds. Keep it well
   * under the pipeline's timeout for lost requests.
   */
  public EmitterBuilder keepAlive(Duration interval) {
    keepAlive = time("keepAlive", interval, Duration.ofMillis(10));
    return this;
  }

  /** How long {@link Emitter#close()} tries to send. By default 10 seconds. */
  public EmitterBuilder closeTimeout(Duration timeout) {
    closeTimeout = time("closeTimeout", timeout, Duration.ZERO);
    return this;
  }

  /**
   * Starts the emitter. It makes no connection, so the destination may be down.
   *
   * @throws IllegalArgumentException if a setting of the destination is wrong
   * @throws java.io.UncheckedIOException if the spool or the destination's file cannot be used
   */
  public Emitter build() {
    Settings settings =
        new Settings(
            node, new LinkedHashMap<>(labels), bufferBytes, batchInterval, keepAlive, closeTimeout);
    Transport transport = destination.open();
    Meters meters = new Meters(registry);
    Spool spool = spoolFolder == null ? null : Spool.open(spoolFolder, spoolBytes, meters);
    return new Emitter(settings, meters, transport, spool);
  }

  private static long size(String name, long bytes) {
    if (bytes < LEAST_BYTES) {
      throw new IllegalArgumentException(
          name + " (" + bytes + ") is too small. Give at least " + LEAST_BYTES + ".");
    }
    return bytes;
  }

  private static Duration time(String name, Duration value, Duration least) {
    if (value.compareTo(least) < 0 || value.compareTo(Duration.ofHours(1)) > 0) {
      throw new IllegalArgumentException(
          name + " (" + value + ") must be from " + least.toMillis() + " ms to an hour.");
    }
    return value;
  }
}
