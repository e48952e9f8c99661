package dev.tachline.app.analyze;

import dev.tachline.app.logging.Printable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Aligned columns under a ruled heading: names to the left, then figures to the right. */
public final class Table {
  private final int nameColumns;
  private final List<List<String>> rows = new ArrayList<>();

  public Table(int nameColumns, List<String> heading) {
    this.nameColumns = nameColumns;
    add(heading);
  }

  public void add(List<String> cells) {
    rows.add(cells.stream().map(Printable::line).toList());
  }

  public void print(PrintWriter out, String indent) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], width(row.get(column)));
      }
    }
    List<String> rule = new ArrayList<>();
    for (int width : widths) {
      rule.add("-".repeat(width));
    }
    out.println(indent + line(rows.get(0), widths));
    out.println(indent + line(rule, widths));
    rows.stream().skip(1).forEach(row -> out.println(indent + line(row, widths)));
  }

  private String line(List<String> cells, int[] widths) {
    List<String> padded = new ArrayList<>();
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - width(cell));
      padded.add(column < nameColumns ? cell + padding : padding + cell);
    }
    return String.join("  ", padded);
  }

  /** East Asian characters and emoji take two columns, and accents none. */
  private static int width(String text) {
    return text.codePoints().map(point -> Math.max(0, WCWidth.wcwidth(point))).sum();
  }
}
