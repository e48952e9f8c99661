package dev.tachline.flink;

import dev.tachline.flink.plan.Services;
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

  public JobSettings {
    if (reprocessing != null) {
      reprocessing.requireOtherThan(config.load().kafka().topicPrefix());
    }
  }

  public Services services() {
    return new Services(config, brokers, registry);
  }

  public String outputPrefix() {
    return reprocessing == null ? config.load().kafka().topicPrefix() : reprocessing.outputPrefix();
  }

  /** As Flink lists the job. */
  public String jobName() {
    return (reprocessing == null ? "Tachline: " : "Tachline reprocessing: ") + outputPrefix();
  }
}
