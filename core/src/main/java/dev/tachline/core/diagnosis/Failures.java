package dev.tachline.core.diagnosis;

import dev.tachline.core.event.Status;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether more requests fail, are refused or are lost. A caller's own faults do not count. */
final class Failures {
  private static final double LEAST_ADDED_SHARE = 0.01;
  private static final double LEAST_FACTOR = 1.5;
  private static final double OUTAGE_FACTOR = 6;
  private static final int OUTAGE_REQUESTS = 15;

  private Failures() {}

  static Optional<Lead> lead(Periods periods) {
    Measure failed = Symptom.FAILURES.measure;
    for (Periods part : periods.wholeAndParts()) {
      Contrast share = part.contrast(failed);
      // A short outage fills few blocks of time, and is no accident for that.
      boolean outage =
          share.difference() * part.after().size() >= OUTAGE_REQUESTS
              && share.after() >= OUTAGE_FACTOR * (share.before() + 1.0 / part.before().size());
      boolean steady =
          share.after() >= LEAST_FACTOR * share.before() && part.isSure(share.z(), Bar.CLEAR);
      if (share.difference() >= LEAST_ADDED_SHARE && (outage || steady)) {
        Source source = Source.of(periods, failed);
        Periods where = source.equals(Source.NONE) ? part : periods.of(source);
        return Optional.of(
            new Lead(
                Cause.ERRORS,
                Symptom.FAILURES,
                where,
                source,
                (share.after() + 0.01) / (share.before() + 0.01),
                Lead.Basis.MEASURED,
                words(where)));
      }
    }
    return Optional.empty();
  }

  /**
   * Whether the failures are mostly the fleet turning requests away, as it does when it is full.
   */
  static boolean areRefusals(Periods periods) {
    return 2 * count(periods, Status.THROTTLED)
        > periods.after().stream().filter(each -> each.failed).count();
  }

  private static String words(Periods where) {
    return Stream.of(Status.ERROR, Status.THROTTLED, Status.LOST)
        .filter(status -> count(where, status) > 0)
        .map(status -> Words.number((double) count(where, status)) + " ended as " + status.key())
        .collect(
            Collectors.joining(
                " and ", "Of " + Words.number(where.after().size()) + " requests, ", "."));
  }

  private static long count(Periods periods, Status status) {
    return periods.after().stream().filter(each -> each.failed && each.status == status).count();
  }
}
