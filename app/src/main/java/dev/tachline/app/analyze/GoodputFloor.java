package dev.tachline.app.analyze;

import static dev.tachline.app.analyze.Figures.count;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.logging.Printable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The least goodput that passes a release check. */
record GoodputFloor(BigDecimal share) {

  /** Whether the check passed, and why. */
  record Finding(boolean passed, String sentence) {
    /** A second run that reuses the first one's ids is all duplicates, and would pass unseen. */
    Finding leavingOut(long duplicates) {
      return new Finding(
          passed,
          "%s Duplicate events were left out (%s). If the files are separate runs with the same request ids, check them one by one."
              .formatted(sentence, count(duplicates)));
    }
  }

  static GoodputFloor parse(String text) {
    if (!text.matches("\\d{1,9}(\\.\\d{0,30})?|\\.\\d{1,30}")
        || new BigDecimal(text).compareTo(BigDecimal.ONE) > 0) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a share from 0 to 1. Write 99% as 0.99.");
    }
    return new GoodputFloor(new BigDecimal(text));
  }

  /** Judges the groups of a summary together, on exact counts. Equal passes. */
  Finding judge(JsonNode groups) {
    long eligible = 0;
    long good = 0;
    Map<String, Long> reasons = new TreeMap<>();
    for (JsonNode group : groups) {
      eligible += group.at("/goodput/eligible").longValue();
      good += group.at("/goodput/good").longValue();
      for (var missed : group.at("/goodput/missed").properties()) {
        reasons.merge("missed " + missed.getKey(), missed.getValue().longValue(), Long::sum);
      }
      reasons.merge("failed", group.at("/requests/error").longValue(), Long::sum);
      reasons.merge("got lost", group.at("/requests/lost").longValue(), Long::sum);
    }
    String floor = "--fail-under " + share.toPlainString();
    if (eligible == 0) {
      return new Finding(
          false,
          "Failed: no request is eligible for goodput, so nothing shows that "
              + floor
              + " is met. Check that the input has the metrics that the SLO sets targets for.");
    }
    BigDecimal all = BigDecimal.valueOf(eligible);
    boolean passed = BigDecimal.valueOf(good).compareTo(share.multiply(all)) >= 0;
    // Rounded down, to the floor's digits or more, so that it reads as the verdict does.
    BigDecimal ratio =
        BigDecimal.valueOf(good).divide(all, Math.max(4, share.scale()), RoundingMode.DOWN);
    String goodput =
        "goodput is %s (%s of %s eligible requests)"
            .formatted(ratio.toPlainString(), count(good), count(eligible));
    return passed
        ? new Finding(true, "Passed: " + goodput + ", which meets " + floor + ".")
        : new Finding(false, "Failed: " + goodput + ", below " + floor + ". " + listed(reasons));
  }

  private static String listed(Map<String, Long> reasons) {
    return reasons.entrySet().stream()
        .filter(reason -> reason.getValue() > 0)
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(reason -> count(reason.getValue()) + " " + Printable.line(reason.getKey()))
        .collect(Collectors.joining(", ", "Of the bad ones, ", "."));
  }
}
