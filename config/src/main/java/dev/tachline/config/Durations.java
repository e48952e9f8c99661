package dev.tachline.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations such as {@code 300ms}, {@code 1.5s} and {@code 1h30m}. */
final class Durations {
  private static final String UNITS = "us, ms, s, m, h or d";
  private static final Pattern PART =
      Pattern.compile("(\\d{1,30}(?:\\.\\d{1,30})?|\\.\\d{1,30}) ?(us|µs|μs|ms|s|m|h|d) ?");
  private static final Duration LONGEST = Duration.ofDays(3650);

  private Durations() {}

  /** Fails as {@link Values} does. */
  static Duration parse(String written) {
    String text = written.strip();
    if (text.startsWith("-")) {
      throw new IllegalArgumentException("is negative.");
    }
    if (text.matches("[\\d.]+")) {
      throw new IllegalArgumentException("has no unit. Add " + UNITS + ", as in 500ms.");
    }
    BigDecimal nanos = BigDecimal.ZERO;
    Matcher part = PART.matcher(text);
    int at = 0;
    do {
      if (!part.region(at, text.length()).lookingAt()) {
        throw new IllegalArgumentException(
            "is not a duration. Write a number and " + UNITS + ", as in 500ms.");
      }
      nanos =
          nanos.add(
              new BigDecimal(part.group(1))
                  .multiply(BigDecimal.valueOf(unit(part.group(2)).toNanos())));
      at = part.end();
    } while (at < text.length());
    if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
      throw new IllegalArgumentException("is over the limit of " + LONGEST.toDays() + "d.");
    }
    return Duration.ofNanos(nanos.longValue());
  }

  private static Duration unit(String symbol) {
    return switch (symbol) {
      case "d" -> Duration.ofDays(1);
      case "h" -> Duration.ofHours(1);
      case "m" -> Duration.ofMinutes(1);
      case "s" -> Duration.ofSeconds(1);
      case "ms" -> Duration.ofMillis(1);
      default -> Duration.ofNanos(1000);
    };
  }
}
