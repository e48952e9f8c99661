package dev.tachline.flink.plan;

import dev.tachline.schemas.Topics;
import dev.tachline.topics.range.LogReader;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Reads the topic of {@link Receipt}s. */
public final class Receipts {
  private Receipts() {}

  /** The last one that was committed; null if there is none. */
  public static @Nullable Receipt last(Map<String, String> kafka, Topics topics) {
    byte[] value = LogReader.last(kafka, topics.flinkReceipts());
    return value == null ? null : Receipt.decode(value);
  }

  /** Gives another receipt the time to appear. */
  public static void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Stopped while waiting for Kafka.");
    }
  }
}
