package dev.tachline.app.route;

import dev.tachline.core.event.Micros;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** From {@code from} up to, but not including, {@code to}. Null is no limit. */
public record Range(@Nullable Instant from, @Nullable Instant to) {
  public Range {
    if (from != null && to != null && from.isAfter(to)) {
      throw new IllegalArgumentException("from (" + from + ") is after to (" + to + ").");
    }
  }

  /** Rounded up, which selects the same whole microseconds as the exact bound would. */
  public long fromMicros() {
    return from == null ? Long.MIN_VALUE : Micros.of(from.plusNanos(999));
  }

  public long toMicros() {
    return to == null ? Long.MAX_VALUE : Micros.of(to.plusNanos(999));
  }

  static Instant parseTime(String name, String text) {
    String problem =
        name + " (\"" + text + "\") is not an RFC 3339 time, such as 2026-03-02T10:00:00Z.";
    if (!text.matches("\\d{4}-.*")) {
      throw new IllegalArgumentException(problem);
    }
    // An unescaped + arrives as a space. So may the T, which RFC 3339 allows.
    String repaired =
        text.replaceFirst("^(.{10}) ", "$1T").replaceFirst(" (?=\\d\\d:\\d\\d$)", "+");
    try {
      return OffsetDateTime.parse(repaired).toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }
}
