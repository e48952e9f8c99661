package dev.tachline.app.analyze;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A line chart in SVG, coloured by the page's style sheet. */
record Chart(String title, Axis across, Axis up) {
  private static final int WIDTH = 480;
  private static final int HEIGHT = 220;
  private static final int LEFT = 54;
  private static final int RIGHT = 24;
  private static final int TOP = 14;
  private static final int BOTTOM = 24;

  record Point(double x, double y) {}

  record Line(Run run, List<Point> points) {}

  static DoubleSummaryStatistics extent(List<Line> lines, ToDoubleFunction<Point> side) {
    return lines.stream()
        .flatMap(line -> line.points().stream())
        .mapToDouble(side)
        .summaryStatistics();
  }

  Html draw(List<Line> lines, @Nullable Double target) {
    Html svg =
        Html.of("svg", "chart")
            .with("viewBox", "0 0 " + WIDTH + " " + HEIGHT)
            .with("role", "img")
            .with("aria-label", title);
    for (double tick : up.ticks()) {
      svg.add(rule("grid", tick)).add(text("end", LEFT - 8, y(tick) + 4, up.label().apply(tick)));
    }
    for (double tick : across.ticks()) {
      svg.add(text("middle", x(tick), HEIGHT - 6, across.label().apply(tick)));
    }
    if (target != null) {
      svg.add(rule("target", target))
          .add(
              text(
                  "target end",
                  WIDTH - RIGHT,
                  y(target) - 4,
                  "target " + up.label().apply(target)));
    }
    lines.forEach(line -> svg.add(path(line)));
    return svg;
  }

  private Html path(Line line) {
    String points =
        line.points().stream()
            .map(point -> String.format(Locale.ROOT, "%.1f,%.1f", x(point.x()), y(point.y())))
            .collect(Collectors.joining(" "));
    // One point is drawn as a dot, by the round ends of a line of no length.
    boolean single = line.points().size() == 1;
    return Html.of(
            "polyline",
            line.run().style() + (single ? " dot" : ""),
            Html.of("title", "", line.run().name()))
        .with("points", single ? points + " " + points : points);
  }

  private Html rule(String style, double value) {
    return Html.of("line", style)
        .with("x1", LEFT)
        .with("x2", WIDTH - RIGHT)
        .with("y1", y(value))
        .with("y2", y(value));
  }

  private static Html text(String style, double x, double y, String text) {
    return Html.of("text", style, text).with("x", x).with("y", y);
  }

  private double x(double value) {
    return LEFT + across.shareOf(value) * (WIDTH - LEFT - RIGHT);
  }

  private double y(double value) {
    return HEIGHT - BOTTOM - up.shareOf(value) * (HEIGHT - TOP - BOTTOM);
  }
}
