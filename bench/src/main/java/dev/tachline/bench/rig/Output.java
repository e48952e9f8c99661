package dev.tachline.bench.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** The options that every benchmark has, and its way to standard output. A picocli mixin. */
public final class Output {
  @Option(names = "--json", description = "Print the figures as JSON.")
  private boolean json;

  @Option(
      names = "--quick",
      description = "Check that the benchmark works, on too little input for true figures.")
  private boolean quick;

  public boolean quick() {
    return quick;
  }

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** One line on standard error. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static void progress(String format, Object... values) {
    System.err.println(String.format(Locale.ROOT, format, values));
  }

  /** Prints the JSON or the table, whose first row is its heading. */
  public void print(JsonNode figures, List<List<String>> table) {
    System.out.print(json ? figures + System.lineSeparator() : aligned(table));
  }

  static String aligned(List<List<String>> table) {
    int[] widths = new int[table.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : table) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : table) {
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        text.append(column == 0 ? cell + padding : "  " + padding + cell);
      }
      text.append(System.lineSeparator());
    }
    return text.toString();
  }
}
