package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.fleet.Roster;
import dev.tachline.core.alert.report.Activity;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.event.Micros;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A model that stopped sending is a page. A node is a ticket, since scaling down looks the same.
 */
final class SilentRule extends Rule {
  private static final int MAX_SERIES = 10_000;
  private static final long AHEAD_MICROS = 30_000_000;

  private final AlertRules.Silent settings;
  private final HungRule hung;
  private final long sliceMicros;
  private final Roster<Rhythm> rhythms;

  SilentRule(AlertRules.Silent settings, HungRule hung, Runnable overflowed) {
    super(Duration.ofSeconds(10), Alert.Kind.SILENT);
    this.settings = settings;
    this.hung = hung;
    this.sliceMicros = Micros.of(settings.after()) / 2;
    // Names that were seen once go first, and then those that have been gone longest.
    this.rhythms =
        new Roster<>(
            MAX_SERIES,
            Rhythm::new,
            entry ->
                entry.getValue().recentRequests() < 10 ? 0 : (double) entry.getValue().lastMicros(),
            overflowed);
  }

  @Override
  List<Breach> breaches(Moment moment, Book book) {
    List<Breach> breaches = new ArrayList<>();
    rhythms
        .all()
        .forEach(
            (place, rhythm) -> {
              long silentMicros = moment.nowMicros() - rhythm.lastMicros();
              if (!settings.enabled()
                  || silentMicros < Micros.of(settings.after())
                  || silentMicros > Micros.of(settings.retireAfter())) {
                return;
              }
              AlertKey key =
                  new AlertKey(
                      Alert.Kind.SILENT,
                      place.node() == null ? Alert.Severity.PAGE : Alert.Severity.TICKET,
                      place);
              long patienceMicros =
                  Math.max(Micros.of(settings.after()), rhythm.patienceMicros(sliceMicros));
              // Nobody could be heard while the pipeline was away.
              long heardMicros =
                  Math.min(silentMicros, moment.nowMicros() - moment.resumedMicros());
              if (heardMicros >= patienceMicros
                  || (book.isFiring(key) && patienceMicros < Long.MAX_VALUE)) {
                boolean news =
                    !book.isFiring(key)
                        && !hung.covers(place, book)
                        && (place.node() == null || isModelHeard(rhythm));
                breaches.add(
                    new Breach(
                        key,
                        rhythm.model(),
                        Duration.ZERO,
                        news,
                        () -> facts(place, rhythm, silentMicros)));
              }
            });
    return breaches;
  }

  /** When a whole model is silent, its alert stands for its nodes. */
  private boolean isModelHeard(Rhythm node) {
    Rhythm model = rhythms.all().get(Subject.lane(node.model(), null));
    return model == null || model.lastMicros() > node.lastMicros() + sliceMicros;
  }

  @Override
  boolean hasExpired(AlertKey key, Moment moment) {
    Rhythm rhythm = rhythms.all().get(key.subject());
    return !settings.enabled()
        || rhythm == null
        || rhythm.lastMicros() < moment.ago(settings.retireAfter());
  }

  private Facts facts(Subject place, Rhythm rhythm, long silentMicros) {
    double perMinute = rhythm.requestsPerMinute(sliceMicros);
    String summary =
        "Nothing has come from %s for %s. Before that it finished about %s requests a minute."
            .formatted(Words.of(place), Words.span((double) silentMicros), Words.number(perMinute));
    return Facts.of(
        summary,
        Map.of(
            "silent_s", Math.rint((double) silentMicros / 1e6), "requests_per_minute", perMinute),
        Map.of());
  }

  @Override
  void add(Digest digest, Moment moment) {
    digest
        .activity()
        .forEach(
            (lane, activity) -> {
              add(Subject.lane(lane.model(), null), lane, activity, digest.timeMicros(), moment);
              if (lane.node() != null) {
                add(Subject.lane(null, lane.node()), lane, activity, digest.timeMicros(), moment);
              }
            });
  }

  private void add(Subject place, Subject lane, Activity activity, long timeMicros, Moment moment) {
    Rhythm rhythm = rhythms.of(place);
    boolean gapCounts =
        timeMicros < moment.nowMicros() + AHEAD_MICROS
            && rhythm.lastMicros() > moment.resumedMicros();
    rhythm.add(timeMicros, activity.finished(), lane.model(), sliceMicros, gapCounts);
  }

  @Override
  void age(long nowMicros) {
    rhythms
        .all()
        .values()
        .removeIf(rhythm -> nowMicros - rhythm.lastMicros() > Rhythm.MEMORY_MICROS);
  }

  @Override
  void write(StateWriter out) {
    rhythms.write(out, Rhythm::write);
  }

  @Override
  void read(StateReader in) {
    rhythms.read(in, Rhythm::read);
  }
}
