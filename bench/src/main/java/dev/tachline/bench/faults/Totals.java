package dev.tachline.bench.faults;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Exact sums of named figures, by group. A figure that is absent is zero. */
final class Totals {
  private final Map<String, BigDecimal> sums = new TreeMap<>();

  /** What the oracle expects of the {@code figures}, with the requests grouped so. */
  static Totals expected(
      List<Generation> requests, Function<Generation, String> group, Collection<String> figures) {
    Totals totals = new Totals();
    for (Generation request : requests) {
      String key = group.apply(request);
      Map<String, BigDecimal> all = Oracle.figures(request);
      figures.forEach(figure -> totals.add(key, figure, requireNonNull(all.get(figure))));
    }
    return totals;
  }

  /** Takes a number or its text. Null adds nothing. */
  void add(String group, String figure, @Nullable Object amount) {
    if (amount != null) {
      sums.merge(group + ": " + figure, new BigDecimal(amount.toString()), BigDecimal::add);
    }
  }

  void add(String group, String figure, JsonNode amount) {
    add(group, figure, amount.asText(null));
  }

  /** A sentence for each sum that is not the expected one. */
  List<String> differencesFrom(Totals expected, String where) {
    Set<String> names = new TreeSet<>(sums.keySet());
    names.addAll(expected.sums.keySet());
    List<String> differences = new ArrayList<>();
    for (String name : names) {
      BigDecimal found = sums.getOrDefault(name, BigDecimal.ZERO);
      BigDecimal wanted = expected.sums.getOrDefault(name, BigDecimal.ZERO);
      int sign = found.compareTo(wanted);
      if (sign != 0) {
        differences.add(
            "%s, %s is %s and should be %s (%s too %s)"
                .formatted(
                    where,
                    name,
                    plain(found),
                    plain(wanted),
                    plain(found.subtract(wanted).abs()),
                    sign > 0 ? "much" : "little"));
      }
    }
    return differences;
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
