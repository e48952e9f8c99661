package dev.tachline.bench.scale;

import java.util.Locale;

/** Numbers as the cells of a table. */
final class Figures {
  static final long MEBIBYTE = 1024 * 1024;

  private Figures() {}

  static String whole(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String decimal(double value) {
    return String.format(Locale.ROOT, "%,.2f", value);
  }

  static String verdict(boolean holds) {
    return holds ? "yes" : "NO";
  }
}
