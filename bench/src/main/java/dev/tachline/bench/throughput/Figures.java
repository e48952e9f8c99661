package dev.tachline.bench.throughput;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.throughput.ThroughputCommand.Contender;
import dev.tachline.bench.throughput.ThroughputCommand.Shape;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The results of a run, as JSON and as a table. */
final class Figures {
  private final Map<Shape, Map<Contender, Rate>> rates = new EnumMap<>(Shape.class);

  static String keyOf(Enum<?> name) {
    return name.name().toLowerCase(Locale.ROOT);
  }

  void put(Shape shape, Contender contender, Rate rate) {
    rates.computeIfAbsent(shape, absent -> new EnumMap<>(Contender.class)).put(contender, rate);
    Output.progress(
        "%s: %s took %,.0f tokens per CPU-second, over %.1f s of CPU",
        keyOf(shape),
        keyOf(contender),
        rate.tokensPerCpuSecond(),
        (double) rate.cpu().toMillis() / 1000);
  }

  ObjectNode json() {
    ObjectNode all = Output.object();
    rates.forEach(
        (shape, row) -> {
          ObjectNode figures = all.putObject(keyOf(shape));
          row.forEach(
              (contender, rate) ->
                  figures.put(keyOf(contender), Math.round(rate.tokensPerCpuSecond())));
        });
    return all;
  }

  List<List<String>> table() {
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            "Tokens per CPU-second",
            "tachline",
            "textbook",
            "floor",
            "flink",
            "against textbook",
            "against floor"));
    rates.forEach(
        (shape, row) -> {
          List<String> cells = new ArrayList<>(List.of(keyOf(shape)));
          for (Contender contender : Contender.values()) {
            cells.add(
                cell(
                    "%,.0f",
                    Optional.ofNullable(row.get(contender)).map(Rate::tokensPerCpuSecond)));
          }
          cells.add(cell("%.1f times", against(row, Contender.TEXTBOOK)));
          cells.add(cell("%.1f%%", against(row, Contender.FLOOR).map(share -> 100 * share)));
          table.add(cells);
        });
    return table;
  }

  private static Optional<Double> against(Map<Contender, Rate> row, Contender baseline) {
    Rate ours = row.get(Contender.TACHLINE);
    Rate theirs = row.get(baseline);
    return ours == null || theirs == null
        ? Optional.empty()
        : Optional.of(
            Math.floor(1000 * ours.tokensPerCpuSecond() / theirs.tokensPerCpuSecond()) / 1000);
  }

  private static String cell(String format, Optional<Double> value) {
    return value.map(number -> String.format(Locale.ROOT, format, number)).orElse("-");
  }
}
