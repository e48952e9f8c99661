package dev.tachline.topics.range;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks to have reprocessed: events by the time at which Kafka took them.
 *
 * @param from inclusive; null for the start of the topic
 * @param to exclusive; null for its present end
 * @param outputPrefix of the topics that take the result
 */
public record Reprocessing(@Nullable Instant from, @Nullable Instant to, String outputPrefix) {
  private static final Pattern PREFIX = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  public Reprocessing {
    if (from != null && to != null && !from.isBefore(to)) {
      throw new IllegalArgumentException(
          "The range from %s to %s is empty. Its start must come before its end."
              .formatted(from, to));
    }
    if (!PREFIX.matcher(outputPrefix).matches()) {
      throw new IllegalArgumentException(
          "\"%s\" cannot begin a topic's name. Use up to 100 letters, digits, dots, dashes and underscores."
              .formatted(outputPrefix));
    }
  }

  /**
   * Reads the values of {@code --from}, {@code --to} and {@code --output-prefix}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Reprocessing parse(
      @Nullable String from, @Nullable String to, String outputPrefix) {
    return new Reprocessing(time("--from", from), time("--to", to), outputPrefix);
  }

  /** Throws {@link IllegalArgumentException} if the result would go where the events are. */
  public void requireOtherThan(String sourcePrefix) {
    if (outputPrefix.equals(sourcePrefix)) {
      throw new IllegalArgumentException(
          "The output prefix is %s, the one that is read, so every request would be billed twice. Name another."
              .formatted(outputPrefix));
    }
  }

  private static @Nullable Instant time(String option, @Nullable String text) {
    String problem =
        option + " (\"" + text + "\") is not a time with a zone, such as 2026-03-02T10:00:00Z.";
    try {
      OffsetDateTime time = text == null ? null : OffsetDateTime.parse(text);
      if (time != null && (time.getYear() < 0 || time.getYear() > 9999)) {
        throw new IllegalArgumentException(problem);
      }
      return time == null ? null : time.toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }
}
