package dev.tachline.config;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Suggests what a misspelt word was meant to be. */
public final class Spelling {
  private static final int LONGEST_WORD = 64;

  private Spelling() {}

  /** A sentence that names the nearest choice, or else all of them. */
  static String advice(String word, List<String> choices) {
    return nearest(word, choices)
        .map(choice -> "Did you mean " + choice + "?")
        .orElseGet(() -> "Use " + either(choices) + ".");
  }

  public static Optional<String> nearest(String word, List<String> choices) {
    if (word.length() > LONGEST_WORD) {
      return Optional.empty();
    }
    String lower = word.toLowerCase(Locale.ROOT);
    return choices.stream()
        .filter(
            choice ->
                distance(lower, choice)
                    <= (choice.length() < 4 ? 1 : Math.max(2, choice.length() / 3)))
        .min(Comparator.comparingInt(choice -> distance(lower, choice)));
  }

  /**
   * Stricter than {@link #nearest}, for where a word that is not among the choices may be right.
   */
  public static Optional<String> nearMiss(String word, List<String> choices) {
    return nearest(word, choices)
        .filter(
            choice ->
                distance(word.toLowerCase(Locale.ROOT), choice) <= (choice.length() < 10 ? 1 : 2));
  }

  private static String either(List<String> choices) {
    int last = choices.size() - 1;
    return (last == 0 ? "" : String.join(", ", choices.subList(0, last)) + " or ")
        + choices.get(last);
  }

  /** Edits from one word to the other, where swapping two neighbours is one edit. */
  private static int distance(String from, String to) {
    int[][] edits = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[from.length()][to.length()];
  }
}
