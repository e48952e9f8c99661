package dev.tachline.sinks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;

/**
 * Text as any database can hold it. PostgreSQL refuses NUL, and replacing it would merge two names,
 * so it is escaped with U+FDD0, which Unicode sets aside for such private use.
 */
final class StoredText {
  private static final char ESCAPE = '\uFDD0';
  private static final String ESCAPED_NUL = ESCAPE + "0";
  private static final String ESCAPED_ESCAPE = ESCAPE + "1";

  private StoredText() {}

  /** A lone surrogate, which UTF-8 cannot hold, becomes a question mark. */
  static String encode(String text) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == 0 || next >= Character.MIN_SURROGATE) {
        return new String(text.getBytes(UTF_8), UTF_8)
            .replace(String.valueOf(ESCAPE), ESCAPED_ESCAPE)
            .replace("\0", ESCAPED_NUL);
      }
    }
    return text;
  }

  static String decode(String stored) {
    return stored.indexOf(ESCAPE) < 0
        ? stored
        : stored.replace(ESCAPED_NUL, "\0").replace(ESCAPED_ESCAPE, String.valueOf(ESCAPE));
  }

  static String of(BigDecimal amount) {
    return amount.stripTrailingZeros().toPlainString();
  }
}
