package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.fleet.Roster;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.alert.report.Share;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Error-budget burn over pairs of windows. The rows of one severity are one alert. */
final class BurnRule extends Rule {
  private static final int MAX_SERIES = 5000;

  /** A firing alert goes on down to this share of the factor. */
  private static final double KEEP_SHARE = 0.75;

  private static final long MIN_WITNESSED_BAD = 3;

  private final AlertRules.Burn settings;
  private final PolicySource policy;
  private final Causes causes;
  private final Roster<BurnSeries> series;

  BurnRule(AlertRules.Burn settings, PolicySource policy, Causes causes, Runnable overflowed) {
    super(Duration.ofMinutes(1), Alert.Kind.BURN_RATE);
    this.settings = settings;
    this.policy = policy;
    this.causes = causes;
    this.series =
        new Roster<>(
            MAX_SERIES,
            BurnSeries::new,
            entry -> (double) entry.getValue().from(0).eligible(),
            overflowed);
  }

  @Override
  List<Breach> breaches(Moment moment, Book book) {
    Map<String, Double> objectives = policy.current().objectives();
    List<Breach> breaches = new ArrayList<>();
    series
        .all()
        .forEach(
            (subject, goodput) -> {
              Double objective = objectives.get(subject.rule());
              if (objective != null) {
                judge(subject, goodput, objective, moment, book, breaches);
              }
            });
    // The book takes the first for each alert.
    breaches.sort(Comparator.comparing(breach -> !breach.mayStart()));
    return breaches;
  }

  private void judge(
      Subject subject,
      BurnSeries goodput,
      double objective,
      Moment moment,
      Book book,
      List<Breach> breaches) {
    boolean paged = book.isFiring(new AlertKey(Alert.Kind.BURN_RATE, Alert.Severity.PAGE, subject));

    for (AlertRules.Windows row : settings.windows()) {
      if (goodput.lastBadMicros() < moment.ago(row.shorter())) {
        continue;
      }
      AlertKey key = new AlertKey(Alert.Kind.BURN_RATE, row.severity(), subject);
      double limit = row.factor() * (1 - objective);
      double threshold = book.isFiring(key) ? KEEP_SHARE * limit : limit;
      Share shorter = goodput.from(moment.ago(row.shorter()));
      if (shorter.badShare() <= threshold) {
        continue;
      }
      Share longer = goodput.from(moment.ago(row.longer()));
      if (longer.badShare() * coverage(goodput, row, moment) > threshold
          && longer.eligible() >= settings.minRequests()
          && longer.bad() >= settings.minBad()) {
        boolean page = row.severity() == Alert.Severity.PAGE;
        boolean mayStart = (page || !paged) && isGoingOn(goodput, row, limit, moment);
        paged |= page && mayStart;
        breaches.add(
            new Breach(
                key,
                Duration.ZERO,
                mayStart,
                () ->
                    causes.explain(
                        facts(subject, goodput, objective, row, longer, shorter),
                        subject,
                        moment)));
      }
    }
  }

  /**
   * How much of the long window the series has lived through. The rest is taken to have been good,
   * or a young series' slow rows would be just lower thresholds. The fastest row judges what there
   * is, so that an outage in the first minutes pages.
   */
  private double coverage(BurnSeries goodput, AlertRules.Windows row, Moment moment) {
    double ageMicros = (double) (moment.nowMicros() - goodput.firstMicros());
    return row.equals(settings.windows().get(0))
        ? 1
        : Math.min(1, ageMicros / (double) Micros.of(row.longer()));
  }

  /** What a catch-up read counts in the windows, but only the present can start an alert. */
  private boolean isGoingOn(
      BurnSeries goodput, AlertRules.Windows row, double limit, Moment moment) {
    Share witnessed = goodput.from(Math.max(moment.witnessedMicros(), moment.ago(row.shorter())));
    Share latest = goodput.from(moment.ago(settings.windows().get(0).shorter()));
    return witnessed.bad() >= Math.min(MIN_WITNESSED_BAD, settings.minBad())
        && witnessed.badShare() > limit
        && latest.badShare() > limit;
  }

  private static Facts facts(
      Subject subject,
      BurnSeries goodput,
      double objective,
      AlertRules.Windows row,
      Share longer,
      Share shorter) {
    double budget = BigDecimal.ONE.subtract(BigDecimal.valueOf(objective)).doubleValue();
    String summary =
        String.format(
            Locale.ROOT,
            "%s burns the error budget of SLO %s %s times too fast: %d of %d requests were bad in the last %s, against an objective of %s good.",
            Words.of(subject),
            subject.rule(),
            Words.number(shorter.badShare() / budget),
            shorter.bad(),
            shorter.eligible(),
            Words.span(row.shorter()),
            Words.percent(objective));
    Map<String, Double> numbers =
        new HashMap<>(Map.of("objective", objective, "factor", row.factor()));
    Map.of("long", longer, "short", shorter)
        .forEach(
            (name, share) -> {
              numbers.put(name + "_burn_rate", share.badShare() / budget);
              numbers.put(name + "_eligible_requests", (double) share.eligible());
              numbers.put(name + "_bad_requests", (double) share.bad());
            });
    numbers.put("long_window_s", (double) row.longer().toSeconds());
    numbers.put("short_window_s", (double) row.shorter().toSeconds());
    return Facts.of(summary, numbers, goodput.tenantsHit());
  }

  @Override
  boolean hasExpired(AlertKey key, Moment moment) {
    String tenant = key.subject().tenant();
    return !policy.current().objectives().containsKey(key.subject().rule())
        || settings.windows().stream().noneMatch(row -> row.severity() == key.severity())
        || (tenant != null
            && settings.tenants().stream()
                .noneMatch(match -> Match.matches(match.tenant(), tenant)));
  }

  @Override
  void add(Digest digest, Moment moment) {
    digest.goodput().forEach((subject, more) -> series.of(subject).add(digest.timeMicros(), more));
  }

  @Override
  void age(long nowMicros) {
    List<AlertRules.Windows> rows = settings.windows();
    Duration memory = rows.isEmpty() ? Duration.ZERO : rows.get(rows.size() - 1).longer();
    series.all().values().removeIf(goodput -> goodput.age(nowMicros, memory));
  }

  @Override
  void write(StateWriter out) {
    series.write(out, BurnSeries::write);
  }

  @Override
  void read(StateReader in) {
    series.read(in, BurnSeries::read);
  }
}
