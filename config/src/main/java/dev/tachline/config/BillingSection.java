package dev.tachline.config;

import dev.tachline.core.billing.BillingSettings;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.TreeSet;

/** The {@code billing} map. */
final class BillingSection {
  private BillingSection() {}

  static BillingSettings read(Setting setting) {
    Section section = Section.of(setting, "time_zone", "issuer", "number_prefix");
    BillingSettings usual = BillingSettings.DEFAULT;
    return new BillingSettings(
        section.get("time_zone").as(BillingSection::zone).orElse(usual.timeZone()),
        section.get("issuer").as(Values::name).orElse(usual.issuer()),
        section.get("number_prefix").as(BillingSection::prefix).orElse(usual.numberPrefix()));
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text.strip());
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "is not a time zone. "
              + Spelling.nearest(text, List.copyOf(new TreeSet<>(ZoneId.getAvailableZoneIds())))
                  .map(name -> "Did you mean " + name + "?")
                  .orElse("Write one such as Europe/Berlin, America/New_York or UTC."),
          e);
    }
  }

  /** Numbers go into file names and addresses. */
  private static String prefix(String text) {
    if (!text.matches("([A-Za-z0-9][A-Za-z0-9_-]{0,31})?")) {
      throw new IllegalArgumentException(
          "is not up to 32 letters, digits, - and _ that start with a letter or digit.");
    }
    return text;
  }
}
