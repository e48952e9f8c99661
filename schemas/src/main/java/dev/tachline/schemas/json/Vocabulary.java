package dev.tachline.schemas.json;

import static java.util.Map.entry;

import dev.tachline.core.event.InvalidEventException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words that a field takes, and other systems' words for the same things. */
record Vocabulary(String field, List<String> words, Map<String, String> synonyms) {
  static final Vocabulary TYPE =
      new Vocabulary(
          "type",
          List.of("start", "tokens", "end", "request"),
          Map.of(
              "begin", "start",
              "arrival", "start",
              "chunk", "tokens",
              "delta", "tokens",
              "stop", "end",
              "done", "end",
              "finish", "end",
              "complete", "end"));

  static final Vocabulary STATUS =
      new Vocabulary(
          "status",
          List.of("ok", "error", "cancelled", "throttled", "invalid"),
          Map.ofEntries(
              entry("success", "ok"),
              entry("completed", "ok"),
              entry("200", "ok"),
              entry("failed", "error"),
              entry("failure", "error"),
              entry("timeout", "error"),
              entry("500", "error"),
              entry("abort", "cancelled"),
              entry("aborted", "cancelled"),
              entry("rate_limited", "throttled"),
              entry("429", "throttled"),
              entry("400", "invalid")));

  InvalidEventException refuse(String found) {
    String nearest = nearest(found.strip().toLowerCase(Locale.ROOT));
    return new InvalidEventException(
        field
            + " ("
            + Excerpt.quoted(found)
            + ") is not one of "
            + String.join(", ", words)
            + "."
            + (nearest == null ? "" : " Did you mean " + nearest + "?"));
  }

  private @Nullable String nearest(String found) {
    if (synonyms.containsKey(found)) {
      return synonyms.get(found);
    }
    // No two of the words begin alike, and a slip is rarely in the first letters.
    return words.stream()
        .filter(word -> found.startsWith(word.substring(0, 2)))
        .filter(word -> Math.abs(word.length() - found.length()) <= 2)
        .findFirst()
        .orElse(null);
  }
}
