package dev.tachline.app.explain;

import dev.tachline.core.diagnosis.Cause;
import dev.tachline.core.diagnosis.Finding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Counts which cause came first against which was planted. */
final class Confusion {
  private static final String NONE = "none";

  private final Map<String, Integer> cells = new HashMap<>();
  private final List<String> misses = new ArrayList<>();
  private int planted;
  private int first;
  private int rightSource;
  private int healthy;
  private int falseAlarms;

  /** One table for each level of detail. */
  static Map<Detail, Confusion> measure(
      Function<Long, Trial> generator, long firstSeed, int seeds, Detail... details) {
    Map<Detail, Confusion> tables = new EnumMap<>(Detail.class);
    for (long seed = firstSeed; seed < firstSeed + seeds; seed++) {
      Trial trial = generator.apply(seed);
      for (Detail detail : details) {
        tables.computeIfAbsent(detail, any -> new Confusion()).add(trial, detail);
      }
    }
    return tables;
  }

  double firstShare() {
    return (double) first / planted;
  }

  double falseAlarmShare() {
    return (double) falseAlarms / healthy;
  }

  /** Of the right causes, those that name the planted node and tenant, and no other. */
  double rightSourceShare() {
    return (double) rightSource / first;
  }

  String summary() {
    return "first %d of %d, right source %d; healthy with a finding %d of %d"
        .formatted(first, planted, rightSource, falseAlarms, healthy);
  }

  String misses() {
    return String.join("\n", misses);
  }

  String table() {
    List<String> names =
        Stream.concat(Arrays.stream(Cause.values()).map(Cause::key), Stream.of(NONE)).toList();
    var table = new StringBuilder();
    for (String row : names) {
      table.append("%-21s".formatted(row));
      names.forEach(
          column -> table.append("%5d".formatted(cells.getOrDefault(row + " " + column, 0))));
      table.append('\n');
    }
    return table.toString();
  }

  private void add(Trial trial, Detail detail) {
    List<Finding> findings = trial.findings(detail);
    Finding top = findings.isEmpty() ? null : findings.get(0);
    String truth = trial.cause() == null ? NONE : trial.cause().key();
    String found = top == null ? NONE : top.cause().key();
    cells.merge(truth + " " + found, 1, Integer::sum);
    boolean right = truth.equals(found);
    if (trial.cause() == null) {
      healthy++;
      falseAlarms += right ? 0 : 1;
    } else {
      planted++;
      first += right ? 1 : 0;
    }
    if (right && top != null) {
      right =
          Objects.equals(top.tenant(), trial.tenant())
              && (detail == Detail.BARE || Objects.equals(top.node(), trial.node()));
      rightSource += right ? 1 : 0;
    }
    if (!right) {
      misses.add(
          (truth.equals(found) ? "source " : "cause ")
              + trial.name()
              + ": "
              + truth
              + " "
              + trial.node()
              + " "
              + trial.tenant()
              + " gave "
              + findings.stream()
                  .map(
                      each ->
                          each.cause().key()
                              + " "
                              + each.node()
                              + " "
                              + each.tenant()
                              + ": "
                              + each.evidence())
                  .toList());
    }
  }
}
