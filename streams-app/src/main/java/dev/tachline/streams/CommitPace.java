package dev.tachline.streams;

import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;

/**
 * Says how often a process commits. A window crosses three commits on its way out, so they are
 * frequent. But each saves the heap's changes, and in a backlog fewer of them end it sooner.
 */
final class CommitPace {
  static final long FRESH_MILLIS = 250;

  /** Kafka Streams' own interval. */
  static final long BACKLOG_MILLIS = 1000;

  /** Well over what a record waits for its own commit, or the slow pace would never end. */
  private static final long BACKLOG_AGE_MILLIS = 3000;

  private final boolean fixed;
  private volatile long backlogSeenMillis;

  /** An interval in the user's settings is the only one. */
  CommitPace(Map<String, String> streams) {
    fixed = streams.containsKey(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG);
  }

  /** Notes a record of any topic. Slow commits make a backlog too, and then become fewer. */
  void read(long appendMillis, long nowMillis) {
    if (nowMillis - appendMillis > BACKLOG_AGE_MILLIS) {
      backlogSeenMillis = nowMillis;
    }
  }

  boolean isFixed() {
    return fixed;
  }

  /** Whether to commit now, ahead of Kafka Streams' own interval. */
  boolean wantsCommit(long nowMillis) {
    return Math.abs(nowMillis - backlogSeenMillis) >= FRESH_MILLIS;
  }
}
