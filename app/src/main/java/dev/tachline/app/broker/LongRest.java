package dev.tachline.app.broker;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * A broker that was stopped for days, or comes from an old backup, has records that are unread and
 * past their retention. Kafka would delete them 30 s after it starts.
 */
final class LongRest {
  private static final Duration LONG = Duration.ofDays(1);
  private static final Duration GRACE = Duration.ofHours(1);

  /** Kafka writes it every few seconds, and as it stops. */
  private static final String LAST_WRITTEN = "recovery-point-offset-checkpoint";

  private LongRest() {}

  static boolean endsAt(Path log, Instant now) {
    long writtenMillis = log.resolve(LAST_WRITTEN).toFile().lastModified();
    return writtenMillis > 0 && Instant.ofEpochMilli(writtenMillis).isBefore(now.minus(LONG));
  }

  /** Not at each start: it also holds back the checkpoints that shorten a start after a crash. */
  static void delayRetention(Map<String, String> settings) {
    settings.put("log.initial.task.delay.ms", Long.toString(GRACE.toMillis()));
  }
}
