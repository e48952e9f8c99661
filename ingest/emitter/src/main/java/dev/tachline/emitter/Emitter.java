package dev.tachline.emitter;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reports requests to a Tachline pipeline. Make one for the process, and share it between threads.
 *
 * <pre>{@code
 * Emitter emitter = Emitter.to(Destination.http(URI.create("http://127.0.0.1:7420"))).build();
 *
 * Generation generation = emitter.request("llama-70b").tenant("acme").inputTokens(900).start();
 * for (String token : answer) {
 *   generation.token();
 * }
 * generation.finish();
 * }</pre>
 *
 * <p>No method of {@link Arrival} or {@link Generation} throws, or waits for a network or a disk.
 * Two daemon threads batch and send the events. A value that the pipeline would refuse is repaired.
 * Repairs, and events that find no room during an outage, are counted in Micrometer.
 */
public final class Emitter implements AutoCloseable {
  private final Settings settings;
  private final Meters meters;
  private final OpenGenerations open;
  private final Collector collector;
  private final Sender sender;

  Emitter(Settings settings, Meters meters, Transport transport, @Nullable Spool spool) {
    this.settings = settings;
    this.meters = meters;
    long timingBytes = settings.bufferBytes() / 4;
    Backlog backlog = new Backlog(settings.bufferBytes() - timingBytes, meters);
    open = new OpenGenerations(OpenGenerations.LIMIT, new BlockPool(timingBytes), meters);
    collector = new Collector(open, backlog::add, settings);
    sender = new Sender(backlog, transport, spool, meters);
    meters.gauge("requests.open", open::size);
    meters.gauge("buffer.bytes", backlog::bytes);
    meters.gauge("spool.bytes", () -> spool == null ? 0 : spool.bytes());
    collector.start();
    sender.start();
  }

  /** Begins to set up an emitter that sends to {@code destination}. */
  public static EmitterBuilder to(Destination destination) {
    return new EmitterBuilder(destination);
  }

  /**
   * Begins to describe a request. Nothing is reported until {@link Arrival#start()}.
   *
   * @param model null if only the reply will tell: see {@link Generation#model}
   */
  public Arrival request(@Nullable String model) {
    return new Arrival(open, model).node(settings.node()).labels(settings.labels());
  }

  /**
   * Sends everything reported so far, and waits for the destination. Not for a serving thread.
   *
   * @return false if events are still waiting after {@code timeout}; they will be tried again
   */
  public boolean flush(Duration timeout) {
    collector.collectAll();
    return sender.awaitIdle(timeout);
  }

  /**
   * Sends what is left, for up to {@link EmitterBuilder#closeTimeout}. What cannot be sent goes to
   * the spool, or is counted as dropped. A request that is not finished by now will be {@code
   * lost}.
   */
  @Override
  public synchronized void close() {
    collector.close();
    sender.close(settings.closeTimeout());
    meters.close();
  }
}
