package dev.tachline.app.api;

import dev.tachline.app.reload.ConfigStatus;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How one process is doing.
 *
 * @param reasons why it is not ready; empty when it is
 * @param streamsState as Kafka Streams names it; null without a started topology
 * @param streamsLagRecords null without a started topology
 * @param sinkLagRecords null without a started sink
 * @param simulated whether the data is the demo's
 */
public record ServerStatus(
    State state,
    List<String> roles,
    List<String> reasons,
    @Nullable String streamsState,
    @Nullable Long streamsLagRecords,
    @Nullable Long sinkLagRecords,
    boolean simulated,
    ConfigStatus config) {

  /** Where a process is in its life. */
  public enum State {
    STARTING,
    READY,
    /** It was ready, and now waits for something. */
    WAITING,
    STOPPING;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
