package dev.tachline.core.alert.judge;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.fleet.Backlog;
import dev.tachline.core.alert.fleet.Fleet;
import dev.tachline.core.alert.fleet.Lane;
import dev.tachline.core.alert.report.Activity;
import dev.tachline.core.alert.report.Census;
import dev.tachline.core.alert.report.Hits;
import dev.tachline.core.diagnosis.Cause;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Open requests that are past their target: one alert for a node, or for a model that names none or
 * has a few on each.
 */
final class HungRule extends Rule {
  private static final Duration CONFIRM = Duration.ofSeconds(2);

  /** After an outage, senders get this long to deliver what they held. */
  private static final Duration SETTLE = Duration.ofSeconds(15);

  private static final Duration RECENT = Duration.ofSeconds(30);
  private static final Duration OUTLIVED_WHILE_FIRING = Duration.ofMinutes(2);

  /** On a node that is still producing, fewer of its recent requests than this are strays. */
  private static final double MIN_SHARE = 0.05;

  private final AlertRules.Hung settings;
  private final Fleet fleet;
  private final Causes causes;

  HungRule(AlertRules.Hung settings, Fleet fleet, Causes causes) {
    super(Duration.ofSeconds(10), Alert.Kind.HUNG_REQUESTS);
    this.settings = settings;
    this.fleet = fleet;
    this.causes = causes;
  }

  /** The alert that covers a model on a node. */
  AlertKey keyOf(Subject lane) {
    return new AlertKey(
        Alert.Kind.HUNG_REQUESTS,
        settings.severity(),
        lane.node() == null ? lane : Subject.lane(null, lane.node()));
  }

  /** Whether an alert on hung requests already tells of this model or node. */
  boolean covers(Subject place, Book book) {
    return book.isActive(keyOf(place))
        || (place.node() == null
            && fleet.lanes().keySet().stream()
                .anyMatch(
                    lane ->
                        Objects.equals(lane.model(), place.model()) && book.isActive(keyOf(lane))));
  }

  @Override
  boolean hasExpired(AlertKey key, Moment moment) {
    return !settings.enabled() || key.severity() != settings.severity();
  }

  @Override
  List<Breach> breaches(Moment moment, Book book) {
    Map<AlertKey, Map<Subject, Backlog>> suspects = new HashMap<>();
    fleet
        .lanes()
        .forEach(
            (subject, lane) -> {
              if (settings.enabled() && fleet.hasLate(subject)) {
                boolean active = book.isActive(keyOf(subject));
                Backlog backlog =
                    fleet.backlog(
                        subject,
                        moment.nowMicros(),
                        settings.after(),
                        active ? OUTLIVED_WHILE_FIRING : RECENT);
                if (isHanging(lane, backlog, moment, active)) {
                  suspects
                      .computeIfAbsent(keyOf(subject), absent -> new HashMap<>())
                      .put(subject, backlog);
                }
              }
            });
    Map<AlertKey, Map<Subject, Backlog>> hanging = scattered(suspects, book);
    suspects.forEach(
        (key, lanes) -> {
          if (isEnough(lanes)) {
            hanging.put(key, lanes);
          }
        });
    boolean settled = moment.resumedMicros() <= moment.ago(SETTLE);
    List<Breach> breaches = new ArrayList<>();
    hanging.forEach(
        (key, lanes) -> {
          Subject place =
              lanes.size() == 1 && key.subject().node() != null
                  ? lanes.keySet().iterator().next()
                  : key.subject();
          breaches.add(
              new Breach(
                  key,
                  place.model(),
                  CONFIRM,
                  settled,
                  () -> explain(facts(place, lanes), place, lanes, moment)));
        });
    return breaches;
  }

  /**
   * Stopped nodes that each hold too few requests for an alert are added up for their model. Once
   * that fires, it lasts while they hang, however many they come to hold.
   */
  private Map<AlertKey, Map<Subject, Backlog>> scattered(
      Map<AlertKey, Map<Subject, Backlog>> suspects, Book book) {
    Map<AlertKey, Map<Subject, Backlog>> byModel = new HashMap<>();
    for (Map<Subject, Backlog> lanes : suspects.values()) {
      lanes.forEach(
          (lane, backlog) -> {
            AlertKey key = keyOf(Subject.lane(lane.model(), null));
            if (isStopped(backlog) && (!isEnough(lanes) || book.isFiring(key))) {
              byModel.computeIfAbsent(key, absent -> new HashMap<>()).put(lane, backlog);
            }
          });
    }
    byModel.values().removeIf(lanes -> !isEnough(lanes));
    return byModel;
  }

  private boolean isEnough(Map<Subject, Backlog> lanes) {
    return lanes.values().stream().mapToLong(Backlog::overdueRequests).sum()
        >= settings.minRequests();
  }

  private boolean isStopped(Backlog backlog) {
    return backlog.quietSeconds() >= settings.after().toSeconds();
  }

  private boolean isHanging(Lane lane, Backlog backlog, Moment moment, boolean active) {
    long succeeded =
        lane.activity().from(moment.ago(RECENT)).values().stream()
            .mapToLong(Activity::succeeded)
            .sum();
    double share = (double) backlog.overdueRequests() / (double) (backlog.open() + succeeded);

    return !backlog.overdue().isEmpty()
        && (isStopped(backlog) || share >= (active ? MIN_SHARE * 0.75 : MIN_SHARE));
  }

  /** A node that was producing and stopped needs no baseline. One that is only slow does. */
  private Facts explain(Facts facts, Subject place, Map<Subject, Backlog> lanes, Moment moment) {
    long lastOutputMicros =
        lanes.keySet().stream()
            .mapToLong(lane -> requireNonNull(fleet.lanes().get(lane)).lastOutputMicros())
            .max()
            .orElse(0);
    if (lastOutputMicros == 0 || lastOutputMicros > moment.ago(settings.after())) {
      return causes.explain(facts, place, moment);
    }
    return facts.because(
        Cause.CAPACITY_DOWN.key(),
        "It has produced nothing for "
            + Words.span((double) (moment.nowMicros() - lastOutputMicros))
            + ".");
  }

  private static Facts facts(Subject place, Map<Subject, Backlog> lanes) {
    Hits hits = new Hits();
    long open = 0;
    long waiting = 0;
    long stalled = 0;
    long longestSeconds = 0;
    for (Backlog backlog : lanes.values()) {
      open += backlog.open() + backlog.strays();
      for (Map.Entry<Census.Wait, Long> late : backlog.overdue().entrySet()) {
        Census.Wait wait = late.getKey();
        stalled += wait.streaming() ? late.getValue() : 0;
        waiting += wait.streaming() ? 0 : late.getValue();
        longestSeconds = Math.max(longestSeconds, wait.silentSeconds());
        if (wait.tenant() != null) {
          hits.count(wait.tenant(), late.getValue());
        }
      }
    }

    String summary =
        String.format(
            Locale.ROOT,
            "Requests hang on %s: of %d open, %d have no first token and %d stopped in mid-answer. The longest silence is %s.",
            Words.of(place),
            open,
            waiting,
            stalled,
            Words.span(Duration.ofSeconds(longestSeconds)));
    Map<String, Double> numbers =
        Map.of(
            "open_requests",
            (double) open,
            "hung_requests",
            (double) (waiting + stalled),
            "past_ttft_requests",
            (double) waiting,
            "past_itl_requests",
            (double) stalled,
            "longest_silence_s",
            (double) longestSeconds);
    return Facts.of(summary, numbers, hits.byTenant());
  }
}
