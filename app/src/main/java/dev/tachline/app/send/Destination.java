package dev.tachline.app.send;

import static java.util.Objects.requireNonNull;

import dev.tachline.app.cli.PipelineOptions;
import dev.tachline.config.Configuration;
import dev.tachline.core.event.Event;
import dev.tachline.gateway.publish.RejectionJson;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Where batches go. A fault that waiting cannot cure is a {@code CommandFailure}. */
interface Destination extends AutoCloseable {
  /** An event as it was read, and as one line of JSON. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared.
  record Line(Event event, byte[] json, String file, long number) {
    String origin() {
      return file + ":" + number;
    }
  }

  /**
   * What became of a batch of events.
   *
   * @param reasons file, line and reason for the refused events, or for the first of them
   * @param toKeep the refused events that are not among the dead letters yet
   */
  record Receipt(long accepted, long refused, List<String> reasons, List<RejectionJson> toKeep) {}

  /** Opens the one destination that the options name. */
  static Destination open(PipelineOptions to, Configuration configuration)
      throws InterruptedException {
    String kafka = to.kafka();
    return kafka != null
        ? KafkaDestination.open(kafka, to.registry(), configuration)
        : new HttpDestination(requireNonNull(to.url()), to.key(), to.trust());
  }

  /** Throws {@link IOException} when trying again may help. */
  Receipt events(List<Line> lines) throws IOException, InterruptedException;

  /** Throws {@link IOException} when trying again may help. */
  void rejections(List<RejectionJson> rejections) throws IOException, InterruptedException;

  /** Waits for the results of what was sent, where that can be seen. False if they are not in. */
  default boolean awaitResults(Duration limit) throws InterruptedException {
    return true;
  }

  @Override
  void close();
}
