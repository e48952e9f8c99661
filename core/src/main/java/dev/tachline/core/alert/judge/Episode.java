package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Amounts;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The course of one alert: pending, firing, calming down, and resolved a short while ago. */
final class Episode {
  private static final long RELAPSE_MICROS = 15 * 60_000_000L;
  private static final long REFRESH_MICROS = 30_000_000;
  private static final int MAX_RELAPSES = 3;

  /** Since when the condition has held, or has been absent. */
  private long sinceMicros;

  private boolean breached;
  private long startedMicros;
  private long refreshedMicros;
  private long resolvedMicros;
  private int relapses;
  private @Nullable String model;

  /** Null unless the alert is firing. */
  private @Nullable Facts facts;

  boolean isActive() {
    return breached || facts != null;
  }

  boolean isFiring() {
    return facts != null;
  }

  boolean isForgotten(long nowMicros) {
    return !isActive() && nowMicros - resolvedMicros > RELAPSE_MICROS;
  }

  /** The condition holds. Says whether there is anything new to save. */
  boolean breached(Breach breach, Moment moment, Consumer<Alert> output) {
    long now = moment.nowMicros();
    boolean changed = turn(true, moment);
    if (!moment.live()) {
      return changed;
    }
    if (facts == null && breach.mayStart() && sinceMicros <= moment.ago(breach.lasting())) {
      relapses = now - resolvedMicros <= RELAPSE_MICROS ? Math.min(MAX_RELAPSES, relapses + 1) : 0;
      startedMicros = Math.max(now, resolvedMicros + 1);
      model = breach.model();
      facts = breach.facts().get();
      output.accept(alert(breach.key(), null, facts));
    } else if (facts != null && breach.mayStart() && now - refreshedMicros >= REFRESH_MICROS) {
      facts = breach.facts().get().after(facts);
    } else {
      return changed;
    }
    refreshedMicros = now;
    return true;
  }

  /** The condition does not hold. Says whether there is anything new to save. */
  boolean absent(AlertKey key, Rule rule, Moment moment, Consumer<Alert> output) {
    boolean changed = turn(false, moment);
    // Each relapse quadruples the wait, so a problem that comes and goes is soon one alert.
    long calmMicros = Math.min(RELAPSE_MICROS, Micros.of(rule.calm) << (2 * relapses));
    if (facts == null || !moment.live() || moment.nowMicros() - sinceMicros < calmMicros) {
      return changed;
    }
    resolvedMicros = Math.max(moment.nowMicros(), startedMicros + 1);
    output.accept(
        alert(key, new Alert.Resolution(resolvedMicros, rule.hasExpired(key, moment)), facts));
    facts = null;
    return true;
  }

  /** A hole in the log is no time spent either way, and nor is a clock that was set back. */
  private boolean turn(boolean holds, Moment moment) {
    if (holds == breached
        && sinceMicros >= moment.resumedMicros()
        && sinceMicros <= moment.nowMicros()) {
      return false;
    }
    breached = holds;
    sinceMicros = moment.nowMicros();
    return true;
  }

  private Alert alert(AlertKey key, Alert.@Nullable Resolution resolution, Facts known) {
    Subject subject = key.subject();
    Subject shown = new Subject(subject.rule(), model, subject.node(), subject.tenant());
    return new Alert(key.id(), key.kind(), key.severity(), shown, startedMicros, resolution, known);
  }

  void write(StateWriter out) {
    LongStream.of(sinceMicros, startedMicros, refreshedMicros, resolvedMicros, relapses)
        .forEach(out::number);
    out.flag(breached);
    out.optionalText(model);
    out.flag(facts != null);
    if (facts != null) {
      out.text(facts.summary());
      out.map(facts.numbers(), number -> out.number(Double.doubleToLongBits(number)));
      out.map(facts.amounts(), amount -> out.text(amount.toString()));
      out.optionalText(facts.currency());

      out.map(facts.tenants(), out::number);
      out.number(facts.tenantsHit());
      out.optionalText(facts.cause());
      out.optionalText(facts.evidence());
    }
  }

  static Episode read(StateReader in) {
    Episode episode = new Episode();
    episode.sinceMicros = in.number();
    episode.startedMicros = in.number();
    episode.refreshedMicros = in.number();
    episode.resolvedMicros = in.number();
    episode.relapses = in.integer();
    episode.breached = in.flag();
    episode.model = in.optionalText();
    if (in.flag()) {
      episode.facts =
          new Facts(
              in.text(),
              in.map(() -> Double.longBitsToDouble(in.number())),
              in.map(() -> Amounts.parse(in.text())),
              in.optionalText(),
              in.map(in::number),
              in.number(),
              in.optionalText(),
              in.optionalText());
    }
    return episode;
  }
}
