package dev.tachline.app.logging;

import java.util.Locale;

/** Keeps other people's text from steering a terminal or forging a log line. */
public final class Printable {
  private Printable() {}

  /** The text with each control character spelt out as a Unicode escape. */
  public static String line(String text) {
    StringBuilder printable = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (Character.isISOControl(next)) {
        printable.append(String.format(Locale.ROOT, "\\u%04x", (int) next));
      } else {
        printable.append(next);
      }
    }
    return printable.toString();
  }
}
