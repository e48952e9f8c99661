package dev.tachline.core.diagnosis;

/** What users feel. */
enum Symptom {
  TTFT("ttft", "TTFT", request -> request.waited),
  TPOT(
      "tpot",
      "TPOT",
      request -> Double.isNaN(request.tpot) ? request.gaps.trimmedPerToken() : request.tpot),
  ITL("itl", "longest gap", request -> request.gaps.longestLater()),
  TTST("ttst", "first gap", request -> request.gaps.first()),
  E2E("e2e", "end-to-end time", Observation::e2e),
  FAILURES("error_rate", "Failed requests", request -> request.failed ? 1 : 0),
  STRANDED("goodput", "Requests that hung or were lost", request -> request.isStranded() ? 1 : 0);

  final String key;
  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // A lambda with no state.
  final Measure measure;

  Symptom(String key, String title, Measure measure) {
    this.key = key;
    this.title = title;
    this.measure = measure;
  }

  boolean isShare() {
    return this == FAILURES || this == STRANDED;
  }

  /** How much worse it is, as the logarithm of a ratio, for ranking models against each other. */
  double severity(Periods periods) {
    double floor = isShare() ? 0.01 : 1;
    return Math.log(
        (measure.mean(periods.after()) + floor) / (measure.mean(periods.before()) + floor));
  }

  /** A sentence on the median, or on a high percentile where that moved far more. */
  String headline(Periods periods) {
    if (this == STRANDED) {
      // Those caught when a node stopped arrived before it did.
      return title + ": " + periods.both().filter(Observation::isStranded).count() + ".";
    }
    if (this == FAILURES) {
      Contrast share = periods.contrast(measure);
      return title
          + periods.subject()
          + " went from "
          + Words.percent(share.before())
          + " to "
          + Words.percent(share.after())
          + ".";
    }
    if (measure.over(periods.before()).length == 0 || measure.over(periods.after()).length == 0) {
      return "Too few requests" + periods.subject() + " give their " + title + " for a figure.";
    }
    double rank = 0.5;
    for (double higher : new double[] {0.95, 0.99}) {
      if (periods.before().size() * (1 - higher) >= 2
          && ratio(periods, higher) > 1.5 * ratio(periods, rank)) {
        rank = higher;
      }
    }
    return (rank == 0.5 ? "Median " : "p" + Math.round(100 * rank) + " ")
        + title
        + periods.subject()
        + (ratio(periods, rank) > 1 ? " rose from " : " went from ")
        + Words.time(measure.quantile(periods.before(), rank))
        + " to "
        + Words.time(measure.quantile(periods.after(), rank))
        + ".";
  }

  private double ratio(Periods periods, double rank) {
    return measure.quantile(periods.after(), rank) / measure.quantile(periods.before(), rank);
  }
}
