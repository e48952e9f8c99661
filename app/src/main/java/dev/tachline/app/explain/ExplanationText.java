package dev.tachline.app.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.logging.Printable;
import java.io.PrintWriter;
import java.util.Locale;

/** Prints an explanation for people. It is drawn from the JSON, which may come from a server. */
final class ExplanationText {
  private static final int WIDTH = 96;
  private static final String INDENT = "   ";

  private ExplanationText() {}

  static void print(JsonNode explanation, PrintWriter out) {
    int rank = 0;
    for (JsonNode finding : explanation.path("findings")) {
      out.println(
          Printable.line(
              ++rank
                  + ". "
                  + finding.path("cause").asText()
                  + named(finding, "model")
                  + named(finding, "node")
                  + named(finding, "tenant")));
      wrap(Printable.line(finding.path("evidence").asText()), out);
      out.println();
    }
    if (rank == 0 && !explanation.path("compared").isEmpty()) {
      out.println("Nothing got clearly worse.");
      out.println();
    }
    for (JsonNode each : explanation.path("compared")) {
      out.println(
          Printable.line(
              "Model "
                  + each.path("model").asText()
                  + ": "
                  + side(each.path("after"))
                  + " against "
                  + side(each.path("before"))
                  + "."));
    }
  }

  private static String named(JsonNode finding, String field) {
    return finding.path(field).isTextual() ? ", " + field + " " + finding.path(field).asText() : "";
  }

  private static String side(JsonNode side) {
    String from = side.path("from").asText().replaceFirst("\\.\\d+", "");
    String to = side.path("to").asText().replaceFirst("\\.\\d+", "");
    int day = from.indexOf('T') + 1;
    return String.format(
        Locale.ROOT,
        "%,d requests (%s to %s)",
        side.path("requests").asLong(),
        from,
        to.regionMatches(0, from, 0, day) ? to.substring(day) : to);
  }

  private static void wrap(String text, PrintWriter out) {
    var line = new StringBuilder();
    for (String word : text.split(" ", -1)) {
      if (!line.isEmpty() && line.length() + word.length() >= WIDTH) {
        out.println(INDENT + line);
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : " ").append(word);
    }
    out.println(INDENT + line);
  }
}
