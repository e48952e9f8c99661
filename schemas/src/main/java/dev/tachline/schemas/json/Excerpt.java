package dev.tachline.schemas.json;

/** Shows a sender's text in a message: short, on one line, and with no terminal codes. */
final class Excerpt {
  static final int CHARACTERS = 40;

  private Excerpt() {}

  static String quoted(String text) {
    return '"' + of(text) + '"';
  }

  static String of(String text) {
    return of(text, CHARACTERS);
  }

  static String of(String text, int characters) {
    var shown = new StringBuilder();
    int at = 0;
    while (at < text.length() && at < characters) {
      int point = text.codePointAt(at);
      if (Character.isISOControl(point) || Character.getType(point) == Character.SURROGATE) {
        shown.append(String.format("\\u%04x", point));
      } else {
        shown.appendCodePoint(point);
      }
      at += Character.charCount(point);
    }
    return at < text.length() ? shown + "..." : shown.toString();
  }
}
