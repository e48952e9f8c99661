package dev.tachline.config;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Reads the single values that several parts of a scenario have. */
final class ScenarioValues {
  private ScenarioValues() {}

  static double number(Setting setting, double min, double max, double fallback) {
    return setting
        .as(
            text -> {
              double value = Values.decimal(text).doubleValue();
              if (value < min || value > max) {
                throw new IllegalArgumentException(
                    "is not from " + plain(min) + " to " + plain(max) + ".");
              }
              return value;
            })
        .orElse(fallback);
  }

  static int whole(Setting setting, int min, int max, long fallback) {
    return setting.as(text -> Values.whole(text, min, max)).orElse(fallback).intValue();
  }

  /** One of the names that the scenario has given to things of this kind. */
  static Optional<String> known(Setting setting, List<String> names, String kind) {
    return setting.as(
        text -> {
          if (!names.isEmpty() && !names.contains(text)) {
            throw new IllegalArgumentException(
                "is not " + kind + ". " + Spelling.advice(text, names));
          }
          return text;
        });
  }

  private static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
