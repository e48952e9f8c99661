package dev.tachline.config;

import java.time.Duration;

/**
 * The {@code prometheus} map.
 *
 * @param maxSeries how many series by tenant keep their names, and how many by node
 * @param maxAge how long after its window a request still counts as happening now
 */
public record PrometheusSettings(int maxSeries, Duration maxAge) {
  public static final PrometheusSettings DEFAULT =
      new PrometheusSettings(200, Duration.ofMinutes(2));

  static PrometheusSettings read(Setting setting) {
    Section section = Section.of(setting, "max_series", "max_age");
    return new PrometheusSettings(
        section
            .get("max_series")
            .as(text -> (int) Values.whole(text, 1, 100_000))
            .orElse(DEFAULT.maxSeries),
        section.get("max_age").as(PrometheusSettings::maxAge).orElse(DEFAULT.maxAge));
  }

  private static Duration maxAge(String text) {
    Duration age = Durations.parse(text);
    if (age.toSeconds() < 10) {
      throw new IllegalArgumentException("is under 10s, which would leave out live traffic.");
    }
    return age;
  }
}
