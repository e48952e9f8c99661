package dev.tachline.flink.operator;

import dev.tachline.flink.plan.Brokers;
import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.plan.RefusedException;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.Heartbeats;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import dev.tachline.topics.range.Offsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the heartbeats, trims the reports topic, and looks out for a second engine. */
final class Upkeep implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final int ROUNDS_PER_TRIM = 30;

  /** The routing signal reads this topic, and looks back less far. */
  private static final Duration REPORTS_KEPT = Duration.ofMinutes(10);

  private final Topics topics;
  private final Heartbeats heartbeats;
  private final Admin admin;
  private final Thread thread = new Thread(this::run, "tachline-upkeep");
  private volatile @Nullable RefusedException rival;
  private volatile boolean closed;

  Upkeep(Plan plan, WireFormat wire) {
    topics = plan.source();
    heartbeats = new Heartbeats(plan.services().kafka(), topics.events(), plan.partitions(), wire);
    admin = plan.services().admin();
    heartbeats.start();
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Throws if a streams role started at the same moment as the job, so that neither saw the other.
   */
  void requireSoleEngine() {
    RefusedException found = rival;
    if (found != null) {
      throw found;
    }
  }

  private void run() {
    try {
      for (long round = 0; !closed; round++) {
        Thread.sleep(PERIOD.toMillis());
        look(round % ROUNDS_PER_TRIM == 0);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void look(boolean trim) {
    try {
      Brokers.requireNoStreamsRole(admin, topics);
      if (trim) {
        long keptFrom =
            new Offsets(admin, topics.reports(), 1).at(Instant.now().minus(REPORTS_KEPT)).get(0);
        TopicSetup.await(
            admin
                .deleteRecords(
                    Map.of(
                        new TopicPartition(topics.reports(), 0),
                        RecordsToDelete.beforeOffset(keptFrom)))
                .all()
                .thenApply(nothing -> true),
            "trim " + topics.reports());
      }
    } catch (RefusedException e) {
      rival = e;
    } catch (TopicSetupException e) {
      if (!closed) {
        LOG.info("{}", e.getMessage());
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    heartbeats.close();
    admin.close(Duration.ZERO);
  }
}
