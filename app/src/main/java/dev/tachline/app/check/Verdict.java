package dev.tachline.app.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.logging.Printable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** All that the checks found, as text, JSON and an exit code. */
final class Verdict {
  private final List<Line> lines = new ArrayList<>();
  private final boolean strict;

  private record Line(String subject, Finding finding) {}

  /** {@code strict} makes a warning a failure. */
  Verdict(boolean strict) {
    this.strict = strict;
  }

  void add(String subject, Finding finding) {
    lines.add(new Line(subject, finding));
  }

  int exitCode() {
    if (lines.stream().anyMatch(line -> line.finding().result() == Finding.Result.INVALID)) {
      return CommandFailure.BAD_USAGE;
    }
    return failures().isEmpty() ? 0 : CommandFailure.FAILED;
  }

  /** The last word, for standard error. */
  String summary() {
    return failures().isEmpty()
        ? "Nothing failed."
        : "Failed: " + String.join(", ", failures()) + ".";
  }

  void printText(PrintWriter out) {
    for (Line line : lines) {
      Finding finding = line.finding();
      out.println(
          Printable.line(
              "%-7s  %-13s  %s"
                  .formatted(finding.result().key(), line.subject(), finding.message())));
    }
  }

  void printJson(PrintWriter out) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("ok", exitCode() == 0);
    ArrayNode checks = json.putArray("checks");
    for (Line line : lines) {
      checks
          .addObject()
          .put("subject", line.subject())
          .put("result", line.finding().result().key())
          .put("message", line.finding().message());
    }
    out.println(json.toPrettyString());
  }

  private List<String> failures() {
    Finding.Result worstPass = strict ? Finding.Result.OK : Finding.Result.WARNING;
    return lines.stream()
        .filter(line -> line.finding().result().compareTo(worstPass) > 0)
        .map(Line::subject)
        .distinct()
        .toList();
  }
}
