package dev.tachline.core.diagnosis;

import dev.tachline.core.event.Status;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether a timed stage outside the engine grew, and took latency up with it. */
final class Stages {
  private static final int MAX_STAGES = 64;
  private static final Bar SLOWER = new Bar(1.15, 1.4, 5000, Bar.LIKELY);

  private Stages() {}

  static List<Lead> leads(Periods periods) {
    Periods succeeded = periods.where(each -> each.status == Status.OK);
    return succeeded.after().stream()
        .flatMap(each -> each.stages.keySet().stream())
        .filter(Observation::isOutsideStage)
        .distinct()
        .sorted()
        .limit(MAX_STAGES)
        .flatMap(name -> lead(succeeded, name).stream())
        .toList();
  }

  private static Optional<Lead> lead(Periods all, String name) {
    Measure stated = each -> each.stage(name);
    Measure beforeFirstToken =
        each -> Double.isNaN(stated.of(each)) ? Double.NaN : stated.of(each) <= each.ttft ? 1 : 0;
    Symptom symptom = beforeFirstToken.mean(all.after()) >= 0.9 ? Symptom.TTFT : Symptom.E2E;
    // A user's own name for a part of decoding would otherwise be blamed for what slows it.
    if (symptom == Symptom.E2E && !List.of("tool", "retrieval", "network").contains(name)) {
      return Optional.empty();
    }
    Periods periods = passingThrough(all, name);
    Measure stage = each -> (double) each.stages.getOrDefault(name, 0L);
    Optional<Rise> grown =
        Rise.of(
            periods,
            stage,
            new Bar(1.25, 1.5, symptom.measure.quantile(periods.before(), 0.5) / 4, Bar.SURE));
    if (grown.isEmpty() || Rise.of(periods, symptom.measure, SLOWER).isEmpty()) {
      return Optional.empty();
    }
    Source source = Source.of(all, grown.get().marker());
    Periods where = periods.of(source);
    Contrast time = where.contrast(stage);
    Contrast total = where.contrast(symptom.measure);
    double share = time.difference() / total.difference();
    String reason =
        "The stage "
            + name
            + " explains "
            + Words.percent(share)
            + " of it: its mean went from "
            + Words.time(time.before())
            + " to "
            + Words.time(time.after())
            + (source.equals(Source.NONE) ? "." : ", mostly" + source.words() + ".");
    double factor = Math.pow(Math.max(1, total.ratio()), Math.min(1, share));
    return Optional.of(
        new Lead(Cause.SLOW_STAGE, symptom, where, source, factor, Lead.Basis.MEASURED, reason));
  }

  /** The requests that have the stage, and all those of a tenant to whom it is new. */
  private static Periods passingThrough(Periods all, String name) {
    Set<String> newcomers = new HashSet<>();
    all.after().stream()
        .filter(each -> each.stages.containsKey(name))
        .forEach(each -> newcomers.add(each.tenant));
    all.before().stream()
        .filter(each -> each.stages.containsKey(name))
        .forEach(each -> newcomers.remove(each.tenant));
    return all.where(each -> each.stages.containsKey(name) || newcomers.contains(each.tenant));
  }
}
