package dev.tachline.app.billing;

import dev.tachline.app.analyze.Table;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sheets for a terminal. */
final class SheetText {
  private SheetText() {}

  static String of(List<Sheet> sheets) {
    return sheets.stream().map(SheetText::of).collect(Collectors.joining("\n\n"));
  }

  private static String of(Sheet sheet) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    out.println(Plain.line(sheet.title()));
    int width = sheet.facts().stream().mapToInt(fact -> fact.getKey().length()).max().orElse(0);
    for (Map.Entry<String, String> fact : sheet.facts()) {
      String padding = " ".repeat(width - fact.getKey().length() + 2);
      out.println("  " + fact.getKey() + padding + Plain.line(fact.getValue()));
    }
    paragraph(out, "  ! ", sheet.warnings());
    for (Sheet.Grid grid : sheet.grids()) {
      Table table = new Table(grid.nameColumns(), grid.heading());
      grid.rows().forEach(row -> table.add(row.stream().map(Plain::line).toList()));
      out.println();
      table.print(out, "  ");
    }
    paragraph(out, "  ", sheet.footnotes());
    return text.toString();
  }

  private static void paragraph(PrintWriter out, String lead, List<String> lines) {
    if (!lines.isEmpty()) {
      out.println();
    }
    lines.forEach(line -> out.println(lead + Plain.line(line)));
  }
}
