package dev.tachline.emitter;

import dev.tachline.core.event.Event;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way to the pipeline. Used by one thread, and holds nothing until it first sends. */
interface Transport {
  /** The events that will never be taken, and the reason for one of them. */
  record Refusals(int events, @Nullable String reason) {
    static final Refusals NONE = new Refusals(0, null);

    Refusals plus(Refusals other) {
      return new Refusals(events + other.events, reason == null ? other.reason : reason);
    }
  }

  /**
   * Returns once the destination has the events.
   *
   * @throws IOException if the batch must be sent again, which is safe even if a part arrived
   */
  Refusals send(List<Event> batch) throws IOException, InterruptedException;

  default void close() {}
}
