package dev.tachline.app.send;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.PipelineOptions;
import dev.tachline.config.Configuration;
import dev.tachline.core.event.Event;
import dev.tachline.schemas.json.EventJson;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sends events that a command makes itself, with the batching and patience of {@code send}. */
public final class EventFeed implements Consumer<Event>, AutoCloseable {
  private static final int BATCH_BYTES = 1 << 20;
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration RESULTS_WAIT = Duration.ofSeconds(15);

  private final Destination destination;
  private final Courier courier;
  private List<Destination.Line> lines = new ArrayList<>();
  private long bytes;
  private long count;

  private EventFeed(Destination destination, PrintWriter err) {
    this.destination = destination;
    this.courier = new Courier(destination, PATIENCE, err);
  }

  public static EventFeed open(PipelineOptions to, Configuration configuration, PrintWriter err)
      throws InterruptedException {
    return new EventFeed(Destination.open(to, configuration), err);
  }

  @Override
  public void accept(Event event) {
    byte[] json = EventJson.write(event);
    lines.add(new Destination.Line(event, json, "event", ++count));
    bytes += json.length;
    if (bytes >= BATCH_BYTES) {
      flush();
    }
  }

  /** Returns once the pipeline has every event so far. */
  public void flush() {
    var batch = new Outbox.Batch(lines, new ArrayList<>());
    lines = new ArrayList<>();
    bytes = 0;
    try {
      courier.deliver(batch);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CommandFailure(CommandFailure.FAILED, "Sending was interrupted.", e);
    }
  }

  /** Waits a while for the pipeline to store the results. False if it is still at work. */
  public boolean awaitResults() throws InterruptedException {
    return destination.awaitResults(RESULTS_WAIT);
  }

  /** Events that the pipeline would not take. The reasons have been printed. */
  public long refused() {
    return courier.refused();
  }

  @Override
  public void close() {
    destination.close();
  }
}
