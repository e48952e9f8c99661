package dev.tachline.app.billing;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Figures and times as people read them. */
final class Words {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  private Words() {}

  static String count(@Nullable Long number) {
    return number == null ? "" : String.format(Locale.ROOT, "%,d", number);
  }

  /** Every digit, with the thousands marked. */
  static String amount(BigDecimal amount) {
    return String.format(Locale.ROOT, "%,." + Math.max(0, amount.scale()) + "f", amount);
  }

  static String requests(long number) {
    return count(number) + (number == 1 ? " request" : " requests");
  }

  static String time(Instant time, ZoneId zone) {
    return MINUTE.format(time.atZone(zone));
  }

  static String span(Instant from, Instant to, ZoneId zone) {
    return time(from, zone) + " to " + time(to, zone) + " (" + zone.getId() + ")";
  }
}
