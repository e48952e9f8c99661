package dev.tachline.topics;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** What a topic is for, which decides its settings. */
public enum TopicKind {
  EVENTS,
  /** Results that the sink and other consumers read, each record of which counts. */
  OUTPUT,
  /** Between the topology's own steps. The pipeline trims these behind itself. */
  INTERNAL,
  /**
   * Kept long, as what is firing is read from here. Compaction would keep tenants' names for good.
   */
  ALERTS,
  /** Only the last record of each key counts. */
  LATEST,
  /** Kafka Streams' copy of a store. */
  STATE;

  private static final String WEEK_MILLIS = String.valueOf(Duration.ofDays(7).toMillis());

  private static final String ALERTS_MILLIS = String.valueOf(Duration.ofDays(90).toMillis());

  /** Kafka's own default. Every record that Tachline makes fits, but for a rerouted event. */
  static final int RECORD_BYTES = 1_048_588;

  /** Those that a broker's defaults could get wrong are spelt out. */
  Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    // Retention then counts from arrival, so that a backfill is not deleted unread.
    settings.put(MESSAGE_TIMESTAMP_TYPE_CONFIG, this == STATE ? "CreateTime" : "LogAppendTime");
    settings.put(CLEANUP_POLICY_CONFIG, isCompacted() ? "compact" : "delete");
    if (this != EVENTS) {
      int bytes = this == INTERNAL ? TopicSetup.MAX_INTERNAL_RECORD_BYTES : RECORD_BYTES;
      settings.put(MAX_MESSAGE_BYTES_CONFIG, String.valueOf(bytes));
    }
    if (!isCompacted()) {
      String limit = this == ALERTS ? ALERTS_MILLIS : WEEK_MILLIS;
      settings.put(RETENTION_MS_CONFIG, this == INTERNAL ? "-1" : limit);
      settings.put(RETENTION_BYTES_CONFIG, "-1");
    }
    if (this == STATE) {
      // On a quiet topic, what the store has deleted would otherwise wait for ever.
      settings.put(MAX_COMPACTION_LAG_MS_CONFIG, WEEK_MILLIS);
    }
    if (this == INTERNAL || isCompacted()) {
      settings.put(SEGMENT_BYTES_CONFIG, TopicSetup.SMALL_SEGMENT_BYTES);
    }
    return settings;
  }

  boolean isCompacted() {
    return this == LATEST || this == STATE;
  }
}
