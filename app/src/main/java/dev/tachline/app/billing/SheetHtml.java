package dev.tachline.app.billing;

import java.util.List;
import java.util.Map;

/** Sheets as one file that needs nothing else, and prints each on a page of its own. */
final class SheetHtml {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      @page { margin: 16mm }
      body { font: 14px/1.45 system-ui, sans-serif; color: #1b1f24; background: #fff; margin: 0 }
      section { max-width: 58em; margin: 3em auto; padding: 0 1.5em }
      h1 { font-size: 1.7em; margin: 0 0 .7em; padding-bottom: .3em; border-bottom: 2px solid }
      h1, dd, .warning, td { overflow-wrap: anywhere }
      dl { display: grid; grid-template-columns: max-content 1fr; gap: .15em 1.5em }
      dt, th, .footnote { color: #57606a }
      dd { margin: 0 }
      table { width: 100%; border-collapse: collapse; margin: 1.6em 0 }
      th, td { padding: .35em .5em; text-align: left; vertical-align: top; border-bottom: 1px solid #d8dee4 }
      th { font-size: .9em; vertical-align: bottom; border-bottom-color: #57606a }
      tr { break-inside: avoid }
      td.short, td.figure { white-space: nowrap }
      .figure { text-align: right; font-variant-numeric: tabular-nums }
      th:first-child + th.figure, th:first-child + th.figure ~ th { width: 19% }
      .total td { font-weight: 700; border-top: 2px solid #1b1f24; border-bottom: 0 }
      .warning { margin: .5em 0; padding: .5em .8em; border-left: 4px solid #bf6a02; background: #fff6e5 }
      .footnote { font-size: .9em; margin: .3em 0 }
      @media print {
        body { font-size: 9.5pt }
        section { max-width: none; margin: 0; padding: 0 }
        section + section { break-before: page }
      }
      </style>
      """;
  private static final int SHORT_CHARACTERS = 12;

  private SheetHtml() {}

  static String of(String title, List<Sheet> sheets) {
    StringBuilder html = new StringBuilder(HEAD);
    html.append(element("title", "", title)).append("\n</head>\n<body>\n");
    sheets.forEach(sheet -> write(html, sheet));
    if (sheets.isEmpty()) {
      write(
          html,
          new Sheet(title, List.of(), List.of(), List.of(), List.of("There is nothing to show.")));
    }
    return html.append("</body>\n</html>\n").toString();
  }

  private static void write(StringBuilder html, Sheet sheet) {
    html.append("<section>\n").append(element("h1", "", sheet.title())).append("\n<dl>\n");
    for (Map.Entry<String, String> fact : sheet.facts()) {
      html.append(element("dt", "", fact.getKey()))
          .append(element("dd", "", fact.getValue()))
          .append('\n');
    }
    html.append("</dl>\n");
    sheet.warnings().forEach(text -> html.append(element("p", "warning", text)).append('\n'));
    for (Sheet.Grid grid : sheet.grids()) {
      html.append("<table>\n<thead><tr>").append(cells("th", grid, grid.heading()));
      html.append("</tr></thead>\n<tbody>\n");
      for (int i = 0; i < grid.rows().size(); i++) {
        html.append(
            grid.totalled() && i == grid.rows().size() - 1 ? "<tr class=\"total\">" : "<tr>");
        html.append(cells("td", grid, grid.rows().get(i))).append("</tr>\n");
      }
      html.append("</tbody>\n</table>\n");
    }
    sheet.footnotes().forEach(text -> html.append(element("p", "footnote", text)).append('\n'));
    html.append("</section>\n");
  }

  private static String cells(String tag, Sheet.Grid grid, List<String> row) {
    StringBuilder cells = new StringBuilder();
    for (int i = 0; i < row.size(); i++) {
      String words = row.get(i).length() <= SHORT_CHARACTERS ? "short" : "";
      cells.append(element(tag, i < grid.nameColumns() ? words : "figure", row.get(i)));
    }
    return cells.toString();
  }

  /** The only way that text gets into the page. */
  private static String element(String tag, String style, String text) {
    String escaped =
        Plain.line(text)
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("\"", "&quot;")
            .replace("'", "&#39;");
    return "<"
        + tag
        + (style.isEmpty() ? "" : " class=\"" + style + "\"")
        + ">"
        + escaped
        + "</"
        + tag
        + ">";
  }
}
