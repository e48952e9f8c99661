package dev.tachline.flink;

import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A range of the events topic to reprocess, by the time at which Kafka took each record.
 *
 * @param from inclusive; null for the start of the topic
 * @param to exclusive; null for its present end
 * @param outputPrefix of the topics that take the result
 */
public record Replay(@Nullable Instant from, @Nullable Instant to, String outputPrefix) {
  private static final Pattern PREFIX = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  public Replay {
    if (from != null && to != null && !from.isBefore(to)) {
      throw new IllegalArgumentException(
          "The range from "
              + from
              + " to "
              + to
              + " is empty. Its start must come before its end.");
    }
    if (!PREFIX.matcher(outputPrefix).matches()) {
      throw new IllegalArgumentException(
          "\""
              + outputPrefix
              + "\" cannot begin a topic's name. Use up to 100 letters, digits, dots, dashes and underscores.");
    }
  }
}
