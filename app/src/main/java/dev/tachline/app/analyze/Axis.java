package dev.tachline.app.analyze;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * One side of a chart. It runs from its first tick to {@code end}.
 *
 * @param scale makes equal distances of values
 */
record Axis(
    List<Double> ticks, double end, DoubleUnaryOperator scale, DoubleFunction<String> label) {
  private static final int STEPS = 5;

  /** From zero, in round steps. */
  static Axis linear(double most, DoubleFunction<String> label) {
    double least = (most > 0 ? most : 1) / STEPS;
    double power = Math.pow(10, Math.floor(Math.log10(least)));
    double step =
        power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    int steps = Math.max(1, (int) Math.ceil(most / step));
    return new Axis(
        IntStream.rangeClosed(0, steps).mapToObj(i -> i * step).toList(),
        steps * step,
        value -> value,
        label);
  }

  /** In powers of ten, where a straight scale would flatten the smaller values. */
  static Axis fitting(double least, double most, DoubleFunction<String> label) {
    if (least <= 0 || most / least < 30) {
      return linear(most, label);
    }
    return new Axis(
        IntStream.rangeClosed(
                (int) Math.floor(Math.log10(least)), (int) Math.ceil(Math.log10(most)))
            .mapToObj(power -> Math.pow(10, power))
            .toList(),
        Math.pow(10, Math.ceil(Math.log10(most))),
        Math::log10,
        label);
  }

  /** Each further nine gets as much room as the last, since the tail is what users feel. */
  static Axis percentiles() {
    return new Axis(
        List.of(0.0, 0.5, 0.9, 0.99, 0.999),
        0.999,
        level -> -Math.log10(1 - level),
        level -> level == 0 ? "min" : "p" + Figures.brief(100 * level));
  }

  /** From 0 at the first tick to 1 at the end. */
  double shareOf(double value) {
    double from = scale.applyAsDouble(ticks.get(0));
    double to = scale.applyAsDouble(end);
    return Math.max(0, Math.min(1, (scale.applyAsDouble(value) - from) / (to - from)));
  }
}
