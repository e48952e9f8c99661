package dev.tachline.app.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.analyze.Table;
import dev.tachline.app.cli.StandardOutput;
import dev.tachline.app.logging.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** The routes' answers for a terminal. Nothing that a sender wrote can steer it. */
record DeadLetterText(PrintWriter out, PrintWriter err) {
  private static final List<String> DETAILS =
      List.of(
          "id",
          "fault",
          "reason",
          "received",
          "replayed",
          "request_id",
          "origin",
          "topic",
          "partition",
          "offset",
          "payload_bytes");

  /** JSON allows control characters from U+007F up, which some terminals obey. */
  static String safeJson(JsonNode json) {
    return Printable.line(json.toString());
  }

  void reasons(JsonNode answer) {
    if (answer.path("reasons").isEmpty()) {
      out.println("No dead letters.");
      return;
    }
    Table table = new Table(5, List.of("letters", "replayed", "fault", "last", "reason"));
    for (JsonNode reason : answer.path("reasons")) {
      table.add(cells(reason, "letters", "replayed", "fault", "last", "reason"));
    }
    print(table);
    err.println("Each reason is one of its kind. See them all: tachline dead-letters list");
  }

  void letters(JsonNode answer) {
    if (answer.path("dead_letters").isEmpty()) {
      out.println("No dead letters.");
      return;
    }
    Table table = new Table(6, List.of("id", "received", "replayed", "fault", "origin", "reason"));
    for (JsonNode letter : answer.path("dead_letters")) {
      table.add(cells(letter, "id", "received", "replayed", "fault", "origin", "reason"));
    }
    print(table);
    if (answer.path("more").asBoolean()) {
      err.println("There are more. Raise --limit, or narrow the list with --fault or --reason.");
    }
  }

  void letter(JsonNode letter) {
    for (String field : DETAILS) {
      if (letter.hasNonNull(field)) {
        out.printf(Locale.ROOT, "%-14s %s%n", field, Printable.line(letter.get(field).asText()));
      }
    }
    out.println();
    out.println(Printable.line(new String(payload(letter), UTF_8)));
    noteTruncation(letter);
  }

  void raw(JsonNode letter) throws IOException {
    try (OutputStream bytes = StandardOutput.forBytes("--raw")) {
      bytes.write(payload(letter));
    }
    noteTruncation(letter);
  }

  void replay(JsonNode tally) {
    String verb = tally.path("dry_run").asBoolean() ? "Would replay" : "Replayed";
    long replayed = tally.path("replayed").asLong();
    out.printf(
        Locale.ROOT, "%s %,d dead %s.%n", verb, replayed, replayed == 1 ? "letter" : "letters");
    for (Hindrance hindrance : Hindrance.values()) {
      JsonNode group = tally.path("skipped").path(hindrance.key());
      if (group.isMissingNode()) {
        continue;
      }
      out.printf(
          Locale.ROOT,
          "Skipped %,d: %s%n",
          group.path("letters").asLong(),
          hindrance.explanation());
      for (JsonNode example : group.path("examples")) {
        String why =
            hindrance == Hindrance.REJECTED_AGAIN ? example.path("explanation").asText() : "";
        out.println("  " + Printable.line(example.path("id").asText() + "  " + why).strip());
      }
    }
    if (tally.path("skipped").has(Hindrance.REJECTED_AGAIN.key())) {
      err.println(
          "To mend one, save it with tachline dead-letters show ID --raw > FILE, edit it, and tachline send it.");
    }
  }

  private void noteTruncation(JsonNode letter) {
    if (letter.path("truncated").asBoolean()) {
      err.printf(
          Locale.ROOT,
          "Only the first %,d of its %,d bytes were kept.%n",
          payload(letter).length,
          letter.path("payload_bytes").asLong());
    }
  }

  private static byte[] payload(JsonNode letter) {
    return Base64.getDecoder().decode(letter.path("payload_base64").asText());
  }

  /** Without the padding after the last column, which would wrap. */
  private void print(Table table) {
    StringWriter text = new StringWriter();
    table.print(new PrintWriter(text), "");
    text.toString().lines().map(String::stripTrailing).forEach(out::println);
  }

  /** Times are cut to the second, and long text is cut short. */
  private static List<String> cells(JsonNode row, String... fields) {
    return Arrays.stream(fields)
        .map(field -> row.path(field).asText(""))
        .map(text -> text.replaceFirst("^([-0-9]{10}T[:0-9]{8})\\.\\d+Z$", "$1Z"))
        .map(text -> text.replaceFirst("(?s)^(.{160}).{4,}$", "$1..."))
        .toList();
  }
}
