package dev.tachline.app.analyze;

import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A run through time, in a bounded number of steps that lengthen as the run does. */
final class Course {
  private static final int MAX_STEPS = 48;

  private NavigableMap<Long, Summary> steps = new TreeMap<>();
  private long stepMicros = 125_000;

  /** Something about the requests that finished in one step; null if it is unknown. */
  interface Figure {
    /** {@code seconds} is 0 for the first and the last step, which the run fills only in part. */
    @Nullable Double of(Summary step, double seconds);
  }

  void add(RequestRecord request) {
    steps
        .computeIfAbsent(Math.floorDiv(request.finishMicros(), stepMicros), step -> new Summary())
        .add(request);
    while (steps.lastKey() - steps.firstKey() >= MAX_STEPS) {
      NavigableMap<Long, Summary> longer = new TreeMap<>();
      steps.forEach(
          (step, summary) ->
              longer.computeIfAbsent(Math.floorDiv(step, 2), half -> new Summary()).merge(summary));
      steps = longer;
      stepMicros *= 2;
    }
  }

  /** The figure against seconds since the first step. */
  List<Chart.Point> points(Figure figure) {
    List<Chart.Point> points = new ArrayList<>();
    double seconds = (double) stepMicros / 1e6;
    for (long step = steps.firstKey(); step <= steps.lastKey(); step++) {
      boolean whole = step > steps.firstKey() && step < steps.lastKey();
      Double value = figure.of(steps.getOrDefault(step, new Summary()), whole ? seconds : 0);
      if (value != null) {
        points.add(new Chart.Point(((double) (step - steps.firstKey()) + 0.5) * seconds, value));
      }
    }
    return points;
  }
}
