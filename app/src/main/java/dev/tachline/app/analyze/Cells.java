package dev.tachline.app.analyze;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The tables of the report. */
final class Cells {
  /** A smaller change is within the error of two percentiles. */
  private static final double LEAST_CHANGE = 0.01;

  private Cells() {}

  /** The first {@code names} columns hold words, and the rest figures. */
  static Html table(int names, List<String> heading, List<List<Html>> rows) {
    Html head = row("th", names, heading.stream().map(Html::text).toList());
    Html body =
        Html.of("tbody", "").add(rows.stream().map(each -> row("td", names, each)).toList());
    return Html.of("div", "scroll", Html.of("table", "", Html.of("thead", "", head), body));
  }

  private static Html row(String tag, int names, List<Html> cells) {
    Html row = Html.of("tr", "");
    for (int i = 0; i < cells.size(); i++) {
      row.add(Html.of(tag, i < names ? "left" : "", cells.get(i)));
    }
    return row;
  }

  /** A share as a bar and in words. */
  static Html share(JsonNode ratio) {
    Html bar = Html.of("span", ratio.isNumber() ? "bar" : "bar unknown", part("good", ratio));
    return Html.of("span", "share", bar, Html.of("b", "", Figures.percent(ratio)));
  }

  static Html part(String style, JsonNode share) {
    return Html.of("span", style)
        .with("style", String.format(Locale.ROOT, "width:%.2f%%", 100 * share.doubleValue()));
  }

  /** A run's figure, and how it differs from that of the first run. */
  static Html compared(
      Run run, Run first, String pointer, Function<JsonNode, String> words, boolean moreIsBetter) {
    JsonNode value = run.figures().at(pointer);
    JsonNode baseline = first.figures().at(pointer);
    Html cell = Html.of("span", "", words.apply(value));
    if (!value.isNumber() || baseline.doubleValue() <= 0) {
      return cell;
    }
    double ratio = value.doubleValue() / baseline.doubleValue();
    String change =
        ratio >= 2
            ? "×" + Figures.brief(Math.rint(ratio * 10) / 10)
            : String.format(Locale.ROOT, "%+.0f%%", 100 * (ratio - 1));
    return Math.abs(ratio - 1) < LEAST_CHANGE
        ? cell
        : cell.add(Html.of("small", (ratio > 1) == moreIsBetter ? "better" : "worse", change));
  }
}
