package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Ceiling;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.fleet.History;
import dev.tachline.core.alert.fleet.Roster;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.alert.report.Samples;
import dev.tachline.core.event.Micros;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Percentiles that stay above a limit. */
final class CeilingRule extends Rule {
  private static final int MAX_SERIES = 2000;
  private static final Duration BUCKET = Duration.ofSeconds(5);

  /** A firing alert goes on down to this share of the limit. */
  private static final double KEEP_SHARE = 0.9;

  private final Map<String, Ceiling> bySeriesName = new HashMap<>();
  private final Causes causes;
  private final Roster<History<Samples>> series;

  CeilingRule(List<Ceiling> ceilings, Causes causes, Runnable overflowed) {
    super(Duration.ofSeconds(30), Alert.Kind.CEILING);
    this.causes = causes;
    this.series =
        new Roster<>(
            MAX_SERIES,
            () -> new History<>(Samples::new, BUCKET),
            entry -> entry.getValue().from(0).size(),
            overflowed);
    ceilings.forEach(ceiling -> bySeriesName.put(ceiling.seriesName(), ceiling));
  }

  @Override
  List<Breach> breaches(Moment moment, Book book) {
    List<Breach> breaches = new ArrayList<>();
    series
        .all()
        .forEach(
            (subject, history) -> {
              Ceiling ceiling = bySeriesName.get(subject.rule());
              if (ceiling != null) {
                judge(ceiling, subject, history, moment, book).ifPresent(breaches::add);
              }
            });
    return breaches;
  }

  private Optional<Breach> judge(
      Ceiling ceiling, Subject series, History<Samples> history, Moment moment, Book book) {
    Subject subject = new Subject(ceiling.name(), series.model(), series.node(), series.tenant());
    AlertKey key = new AlertKey(Alert.Kind.CEILING, ceiling.severity(), subject);
    boolean firing = book.isFiring(key);
    double limitMicros = (double) Micros.of(ceiling.limit());
    Samples samples = history.sumFrom(moment.ago(ceiling.over()));
    // A sketch's error alone must not put a percentile above a limit that no sample exceeds.
    if (samples.requests().bad() == 0
        || (!firing && samples.requests().eligible() < ceiling.minRequests())
        || percentile(ceiling, samples) <= (firing ? KEEP_SHARE : 1) * limitMicros) {
      return Optional.empty();
    }
    // A short spike stays in the percentile for a while, and would otherwise seem to last.
    Samples latest = history.sumFrom(moment.ago(BUCKET.multipliedBy(2)));
    boolean goingOn = latest.requests().bad() > 0 && percentile(ceiling, latest) > limitMicros;
    return Optional.of(
        new Breach(
            key,
            ceiling.lasting(),
            goingOn,
            () -> causes.explain(facts(ceiling, subject, samples), subject, moment)));
  }

  private static double percentile(Ceiling ceiling, Samples samples) {
    return samples.durations().quantilesMicros(ceiling.percentile() / 100)[0];
  }

  private static Facts facts(Ceiling ceiling, Subject subject, Samples samples) {
    double valueMicros = percentile(ceiling, samples);
    String summary =
        String.format(
            Locale.ROOT,
            "p%s %s of %s is %s over the last %s, above its ceiling of %s.",
            BigDecimal.valueOf(ceiling.percentile()).stripTrailingZeros().toPlainString(),
            ceiling.metric(),
            Words.of(subject),
            Words.span(valueMicros),
            Words.span(ceiling.over()),
            Words.span(ceiling.limit()));
    Map<String, Double> numbers =
        Map.of(
            "percentile",
            ceiling.percentile(),
            "value_ms",
            Math.rint(valueMicros) / 1000,
            "ceiling_ms",
            (double) Micros.of(ceiling.limit()) / 1000,
            "requests",
            (double) samples.requests().eligible(),
            "requests_above",
            (double) samples.requests().bad(),
            "over_s",
            (double) ceiling.over().toSeconds(),
            "for_s",
            (double) ceiling.lasting().toSeconds());
    return Facts.of(summary, numbers, samples.hits().byTenant());
  }

  @Override
  boolean hasExpired(AlertKey key, Moment moment) {
    return bySeriesName.values().stream()
        .noneMatch(
            ceiling ->
                ceiling.name().equals(key.subject().rule())
                    && ceiling.severity() == key.severity());
  }

  @Override
  void add(Digest digest, Moment moment) {
    digest.samples().forEach((subject, more) -> series.of(subject).add(digest.timeMicros(), more));
  }

  @Override
  void age(long nowMicros) {
    series
        .all()
        .forEach(
            (subject, history) -> {
              Ceiling ceiling = bySeriesName.get(subject.rule());
              history.age(nowMicros, ceiling == null ? Duration.ZERO : ceiling.over());
            });
    series.all().values().removeIf(History::isEmpty);
  }

  @Override
  void write(StateWriter out) {
    series.write(out, History::write);
  }

  @Override
  void read(StateReader in) {
    series.read(in, (history, from) -> history.read(from, Samples::read));
  }
}
