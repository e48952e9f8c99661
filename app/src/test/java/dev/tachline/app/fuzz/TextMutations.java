package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Changes to JSON, YAML, CSV and event streams that mostly leave the syntax sound. */
final class TextMutations {
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\\n]++|\\\\.)*+\"|[\\w.+-]++|[\\[{]");

  private TextMutations() {}

  static byte[] any(byte[] input, byte[] other, Random random) {
    // One character for each byte, so that damaged UTF-8 stays as it is.
    String text = new String(input, ISO_8859_1);
    String donor = new String(other, ISO_8859_1);
    int kind = random.nextInt(10);
    if (kind == 0) {
      return lines(text, donor, random).getBytes(ISO_8859_1);
    }
    List<MatchResult> tokens = tokens(text, kind == 1);
    List<MatchResult> gifts = tokens(donor, kind == 1);
    if (tokens.isEmpty() || gifts.isEmpty()) {
      return other;
    }
    MatchResult token = Extremes.any(tokens, random);
    MatchResult gift = Extremes.any(gifts, random);
    int end = endOf(text, token);
    byte[] replacement =
        switch (kind) {
          case 1, 2 -> Arrays.copyOfRange(other, gift.start(), endOf(donor, gift));
          case 3 -> Extremes.any(Extremes.VALUES, random).getBytes(UTF_8);
          case 4 -> repeated(text.substring(token.start(), end), random).getBytes(ISO_8859_1);
          default -> extremeLike(token.group(), random).getBytes(UTF_8);
        };
    return ByteMutations.replace(input, token.start(), end, replacement);
  }

  private static String extremeLike(String token, Random random) {
    String number = Extremes.any(Extremes.NUMBERS, random);
    if (token.matches("-?[\\d.]+") && random.nextInt(8) > 0) {
      return number;
    }
    return '"' + (random.nextInt(3) == 0 ? number : Extremes.any(Extremes.TEXTS, random)) + '"';
  }

  private static String repeated(String value, Random random) {
    int most = Math.max(1, Trial.MAX_INPUT_BYTES / (value.length() + 1));
    return value + ("," + value).repeat(Math.min(most, 1 << random.nextInt(12)));
  }

  private static String lines(String text, String donor, Random random) {
    List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
    int at = random.nextInt(lines.size());
    switch (random.nextInt(4)) {
      case 0 -> lines.remove(at);
      case 1 -> Collections.swap(lines, at, random.nextInt(lines.size()));
      case 2 -> lines.add(at, Extremes.any(lines, random));
      default -> lines.add(at, Extremes.any(List.of(donor.split("\n", -1)), random));
    }
    return String.join(random.nextInt(8) == 0 ? "\r\n" : "\n", lines);
  }

  /** Either the names of members or the values. */
  private static List<MatchResult> tokens(String text, boolean names) {
    return TOKEN
        .matcher(text)
        .results()
        .filter(token -> text.startsWith(":", token.end()) == names)
        .toList();
  }

  /** An opening bracket stands for all up to its closing one. */
  private static int endOf(String text, MatchResult token) {
    int depth = "[{".indexOf(text.charAt(token.start())) < 0 ? 0 : 1;
    int at = token.end();
    for (; depth > 0 && at < text.length(); at++) {
      char next = text.charAt(at);
      depth += "[{".indexOf(next) >= 0 ? 1 : "]}".indexOf(next) >= 0 ? -1 : 0;
    }
    return at;
  }
}
