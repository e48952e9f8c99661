package dev.tachline.flink;

import dev.tachline.flink.settings.ShippedConfig;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the job needs to run.
 *
 * @param checkpointInterval output appears once in each
 * @param replay null to follow the topic for ever
 * @param takeOver with no saved state, go on from where the last engine stopped reading
 */
public record JobSettings(
    ShippedConfig config,
    String brokers,
    URI registry,
    Duration checkpointInterval,
    @Nullable Replay replay,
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
    if (replay != null && takeOver) {
      throw new IllegalArgumentException(
          "A range is reprocessed into a new prefix, so there is nothing to take over.");
    }
    if (replay != null && replay.outputPrefix().equals(config.load().kafka().topicPrefix())) {
      throw new IllegalArgumentException(
          "The output prefix is "
              + replay.outputPrefix()
              + ", the one that is read, so every request would be billed twice. Name another.");
    }
  }
}
