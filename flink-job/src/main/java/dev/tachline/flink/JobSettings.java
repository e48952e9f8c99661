package dev.tachline.flink;

import dev.tachline.flink.settings.ShippedConfig;
import dev.tachline.topics.range.Reprocessing;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the job needs to run.
 *
 * @param checkpointInterval output appears once in each
 * @param reprocessing null to follow the topic for ever
 * @param takeOver with no saved state, go on from where the last engine stopped reading
 */
public record JobSettings(
    ShippedConfig config,
    String brokers,
    URI registry,
    Duration checkpointInterval,
    @Nullable Reprocessing reprocessing,
    boolean takeOver) {
  public static final Duration DEFAULT_CHECKPOINT_INTERVAL = Duration.ofSeconds(2);

  private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(10);

  public JobSettings {
    if (checkpointInterval.compareTo(SHORTEST_INTERVAL) < 0) {
      throw new IllegalArgumentException(
          "The checkpoint interval is "
              + checkpointInterval.toMillis()
              + " ms. Make it at least 10 ms.");
    }
    if (reprocessing != null && takeOver) {
      throw new IllegalArgumentException(
          "A range is reprocessed into a new prefix, so there is nothing to take over.");
    }
    if (reprocessing != null) {
      reprocessing.requireOtherThan(config.load().kafka().topicPrefix());
    }
  }
}
