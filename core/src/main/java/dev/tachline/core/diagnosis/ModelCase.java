package dev.tachline.core.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** The periods that were compared for one model, and what they showed. */
record ModelCase(String model, Periods periods, List<Lead> leads) {
  /** With fewer on a side, nothing can be said. */
  static final int MIN_REQUESTS = 12;

  /** A period is this long, or as much longer as it takes to hold enough requests. */
  private static final long USUAL_MICROS = 5 * 60_000_000L;

  private static final int ENOUGH_REQUESTS = 600;
  private static final int WIDE = 4;
  private static final double SECOND_LOOK_CAUTION = 0.5;

  /** All of both sides. */
  static ModelCase whole(String model, Periods all) {
    return new ModelCase(model, all, Reasoning.leads(all));
  }

  /** The time around the change. */
  static ModelCase usual(String model, Periods all) {
    return whole(model, around(all, 1, 0));
  }

  /** For a change that came slowly, or later than it was thought to. */
  ModelCase orWider(Periods all) {
    Periods wide = around(all, WIDE, SECOND_LOOK_CAUTION);
    if (wide.both().count() < 1.2 * (double) periods.both().count()) {
      return this;
    }
    ModelCase second = whole(model, wide);
    return second.leads.isEmpty() ? this : second;
  }

  /** An incident that was soon over drowns in a long period, and a surge in the queue it left. */
  ModelCase orShorter() {
    ModelCase best = this;
    long atMicros = requireNonNull(periods.atMicros());
    long spanMicros = periods.after().get(periods.after().size() - 1).arrivalMicros - atMicros;
    for (int divisor = 2; divisor <= 8 && best.isOpen(); divisor *= 2) {
      long endMicros = atMicros + spanMicros / divisor;
      List<Observation> early =
          periods.after().stream().filter(each -> each.arrivalMicros <= endMicros).toList();
      if (early.size() >= 4 * MIN_REQUESTS) {
        best = best.orElse(new Periods(periods.before(), early, atMicros, SECOND_LOOK_CAUTION, ""));
      }
    }
    return best;
  }

  /**
   * Ends the period where the symptom does, so that the recovery does not water down the figures.
   */
  ModelCase untilRecovery() {
    if (leads.isEmpty()) {
      return this;
    }
    Lead top = leads.get(0);
    long endMicros = Recovery.micros(top.where(), top.symptom().measure);
    List<Observation> during =
        periods.after().stream().filter(each -> each.arrivalMicros < endMicros).toList();
    if (during.size() == periods.after().size() || during.size() < 4 * MIN_REQUESTS) {
      return this;
    }
    return orElse(new Periods(periods.before(), during, periods.atMicros(), periods.caution(), ""));
  }

  double severity() {
    double severity =
        leads.stream()
            .mapToDouble(
                lead ->
                    lead.symptom().severity(lead.where()) * Math.sqrt(lead.where().after().size()))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    return Math.max(0, severity);
  }

  private boolean isOpen() {
    return leads.stream().allMatch(lead -> lead.basis() == Lead.Basis.ELIMINATION);
  }

  /** A second look counts only if it finds a cause, since a queue alone may be a passing burst. */
  private ModelCase orElse(Periods other) {
    ModelCase second = whole(model, other);
    return second.isOpen() ? this : second;
  }

  private static Periods around(Periods all, int scale, double caution) {
    long atMicros = requireNonNull(all.atMicros());
    List<Observation> before = all.before();
    int earlier = reach(before, atMicros, scale);
    return new Periods(
        before.subList(before.size() - earlier, before.size()),
        all.after().subList(0, reach(all.after(), atMicros, scale)),
        atMicros,
        caution,
        "");
  }

  private static int reach(List<Observation> side, long atMicros, int scale) {
    long near =
        side.stream()
            .filter(each -> Math.abs(each.arrivalMicros - atMicros) <= scale * USUAL_MICROS)
            .count();
    return (int) Math.min(side.size(), Math.max(near, (long) scale * ENOUGH_REQUESTS));
  }
}
