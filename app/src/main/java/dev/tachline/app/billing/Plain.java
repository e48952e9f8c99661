package dev.tachline.app.billing;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Spells out the characters of other people's text that would steer a terminal or reorder a line.
 */
final class Plain {
  private static final String STEERING = "\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069\\u2028\\u2029";
  private static final Pattern IN_A_LINE = Pattern.compile("[\\x00-\\x1f" + STEERING + "]");
  private static final Pattern IN_DATA =
      Pattern.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f" + STEERING + "]|\\r(?!\\n)");

  private Plain() {}

  static String line(String text) {
    return spell(IN_A_LINE, text);
  }

  /** Keeps tabs and line ends. In JSON, what is spelt out still reads back as it was. */
  static String data(String text) {
    return spell(IN_DATA, text);
  }

  private static String spell(Pattern steering, String text) {
    return steering
        .matcher(text)
        .replaceAll(
            found -> String.format(Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)));
  }
}
