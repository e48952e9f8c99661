package dev.tachline.config;

import dev.tachline.core.retention.Retention;
import dev.tachline.core.retention.TimelineRule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads {@code retention}. */
final class RetentionSection {
  private static final Retention DEFAULT = Retention.DEFAULT;
  private static final List<String> LEVELS = List.of("windows", "minutes", "hours", "days");

  private RetentionSection() {}

  static Retention read(Setting setting) {
    Section section =
        Section.of(
            setting,
            "windows",
            "minutes",
            "hours",
            "days",
            "requests",
            "dead_letters",
            "timelines");
    List<Duration> levels = levels(section);
    return new Retention(
        levels.get(0),
        levels.get(1),
        levels.get(2),
        levels.get(3),
        section.get("requests").as(RetentionSection::period).orElse(DEFAULT.requests()),
        section.get("dead_letters").as(RetentionSection::period).orElse(DEFAULT.deadLetters()),
        timelines(section.get("timelines")));
  }

  /** A default gives way to the levels that are set, so that none outlives a coarser one. */
  private static List<Duration> levels(Section section) {
    List<Duration> defaults =
        List.of(DEFAULT.windows(), DEFAULT.minutes(), DEFAULT.hours(), DEFAULT.days());
    List<Optional<Duration>> given =
        LEVELS.stream().map(name -> section.get(name).as(RetentionSection::period)).toList();
    List<Duration> periods = new ArrayList<>();
    Duration finer = Duration.ZERO;
    for (int i = 0; i < LEVELS.size(); i++) {
      Duration coarser =
          given.stream().skip(i).flatMap(Optional::stream).findFirst().orElse(Retention.FOREVER);
      Duration fitted =
          Collections.max(List.of(finer, Collections.min(List.of(defaults.get(i), coarser))));
      Duration period = given.get(i).orElse(fitted);
      if (period.compareTo(finer) < 0) {
        section
            .get(LEVELS.get(i))
            .reject(
                "is shorter than a finer level's. Keep each of windows, minutes, hours and days at least as long as the one before.");
      }
      periods.add(period);
      finer = period;
    }
    return periods;
  }

  private static TimelineRule timelines(Setting setting) {
    Section section = Section.of(setting, "stall", "sample", "max_chunks");
    TimelineRule defaults = DEFAULT.timelines();
    return new TimelineRule(
        section.get("stall").as(Durations::parse).orElse(defaults.stall()),
        section.get("sample").as(RetentionSection::share).orElse(defaults.sample()),
        section
            .get("max_chunks")
            .as(text -> (int) Values.whole(text, 1, TimelineRule.CHUNK_LIMIT))
            .orElse(defaults.maxChunks()));
  }

  private static Duration period(String text) {
    if (text.strip().equals("forever")) {
      return Retention.FOREVER;
    }
    Duration period = Durations.parse(text);
    if (period.toSeconds() < 1) {
      throw new IllegalArgumentException("is under 1s. To delete nothing, write forever.");
    }
    return period;
  }

  private static double share(String text) {
    double share = Values.decimal(text).doubleValue();
    if (share < 0 || share > 1) {
      throw new IllegalArgumentException("is not from 0 to 1. Write 0.05 for 5%.");
    }
    return share;
  }
}
