package dev.tachline.core.diagnosis;

import dev.tachline.core.event.Status;
import java.util.List;
import java.util.Optional;

/** Whether a timed stage outside the engine grew, and took latency up with it. */
final class Stages {
  private static final int MAX_STAGES = 64;
  private static final Bar SLOWER = new Bar(1.15, 1.4, 5000, Bar.LIKELY);

  private Stages() {}

  static List<Lead> leads(Periods periods) {
    return periods.after().stream()
        .flatMap(each -> each.stages.keySet().stream())
        .filter(Observation::isOutsideStage)
        .distinct()
        .sorted()
        .limit(MAX_STAGES)
        .flatMap(name -> lead(periods, name).stream())
        .toList();
  }

  private static Optional<Lead> lead(Periods all, String name) {
    Measure stated = each -> each.stage(name);
    // A stage that is new counts from zero. One that only some requests have is judged on those.
    boolean isNew = stated.over(all.before()).length < Periods.MIN_REQUESTS;
    Periods periods =
        all.where(each -> each.status == Status.OK && (isNew || each.stages.containsKey(name)));
    Measure stage = each -> (double) each.stages.getOrDefault(name, 0L);
    Measure beforeFirstToken =
        each ->
            stated.of(each) > each.ttft
                ? 0
                : Double.isNaN(stated.of(each) + each.ttft) ? Double.NaN : 1;
    Symptom symptom = beforeFirstToken.mean(periods.after()) >= 0.9 ? Symptom.TTFT : Symptom.E2E;
    // A user's own name for a part of decoding would otherwise be blamed for what slows it.
    if (symptom == Symptom.E2E && !List.of("tool", "retrieval", "network").contains(name)) {
      return Optional.empty();
    }
    double usual = symptom.measure.quantile(periods.before(), 0.5);
    Optional<Rise> grown = Rise.of(periods, stage, new Bar(1.25, 1.5, usual / 4, Bar.SURE));
    if (grown.isEmpty() || Rise.of(periods, symptom.measure, SLOWER).isEmpty()) {
      return Optional.empty();
    }
    Source source = Source.of(periods, grown.get().marker());
    Periods where = grown.get().where();
    Contrast time = where.contrast(stage);
    Contrast total = where.contrast(symptom.measure);
    String reason =
        "The stage "
            + name
            + " explains "
            + Words.percent(time.difference() / total.difference())
            + " of it: its mean went from "
            + Words.time(time.before())
            + " to "
            + Words.time(time.after())
            + (source.equals(Source.NONE) ? "." : ", mostly" + source.words() + ".");
    double factor =
        Math.pow(Math.max(1, total.ratio()), Math.min(1, time.difference() / total.difference()));
    return Optional.of(
        new Lead(Cause.SLOW_STAGE, symptom, where, source, factor, Lead.Basis.MEASURED, reason));
  }
}
