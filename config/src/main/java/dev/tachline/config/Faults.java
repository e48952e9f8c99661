package dev.tachline.config;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Collects one file's faults, so that they can be reported together. */
final class Faults {
  /** The line of a fault that concerns the whole file. */
  static final int NO_LINE = 0;

  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private final String file;
  private final Set<Entry> entries = new LinkedHashSet<>();

  private record Entry(int line, String message) {}

  Faults(String file) {
    this.file = file;
  }

  void add(int line, String message) {
    entries.add(new Entry(line, message));
  }

  /** For a fault after which nothing more can be read. */
  ConfigException fatal(int line, String message) {
    add(line, message);
    return exception();
  }

  void throwIfAny() {
    if (!entries.isEmpty()) {
      throw exception();
    }
  }

  private ConfigException exception() {
    return new ConfigException(
        entries.stream()
            .sorted(Comparator.comparingInt(Entry::line))
            .map(
                entry ->
                    file
                        + (entry.line() == NO_LINE ? "" : ":" + entry.line())
                        + ": "
                        + entry.message())
            .map(Faults::printable)
            .toList());
  }

  /** Keeps a fault on one line, and escape codes away from the terminal. */
  static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
  }
}
