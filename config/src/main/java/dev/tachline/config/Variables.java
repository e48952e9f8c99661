package dev.tachline.config;

import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills in {@code ${NAME}}, {@code ${NAME:-default}} and {@code ${file:PATH}}. A doubled dollar
 * sign escapes them.
 */
final class Variables {
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$\\$\\{|\\$\\{(?:(?:(file:[^-{}][^{}]*)|([A-Za-z_][A-Za-z0-9_]*)(?::-([^{}]*))?)\\})?");
  private static final Pattern MASKABLE =
      Pattern.compile(
          "\\$\\{(file:[^\\s,\\[\\]{}]+|[A-Za-z_][A-Za-z0-9_]*(?::-[^\\s,\\[\\]{}]*)?)\\}");

  // Unicode reserves these two for a program's own use, so no real file holds them.
  private static final char OPEN = (char) 0xFDD0;
  private static final char CLOSE = (char) 0xFDD1;

  private Variables() {}

  /** Hides the braces of references, which YAML would take for a map inside a one-line map. */
  static String mask(String yaml) {
    return MASKABLE.matcher(yaml).replaceAll("\\$" + OPEN + "$1" + CLOSE);
  }

  static String unmask(String scalar) {
    return scalar.replace(OPEN, '{').replace(CLOSE, '}');
  }

  /** Returns null after reporting faults. What a variable holds is never expanded again. */
  static @Nullable String expand(
      String text, Map<String, String> environment, Consumer<String> faults) {
    StringBuilder expanded = new StringBuilder();
    boolean complete = true;
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      String name = reference.group(1) == null ? reference.group(2) : reference.group(1);
      String fallback = reference.group(3);
      String value = name == null ? null : environment.get(name);
      if (reference.group().startsWith("$$")) {
        value = "${";
      } else if (fallback != null && (value == null || value.isEmpty())) {
        value = fallback;
      }
      if (value == null) {
        complete = false;
        faults.accept(whyMissing(name));
      } else {
        reference.appendReplacement(expanded, Matcher.quoteReplacement(value));
      }
    }
    return complete ? reference.appendTail(expanded).toString() : null;
  }

  private static String whyMissing(@Nullable String name) {
    if (name == null) {
      return "has a ${ that is not ${NAME} or ${NAME:-default}. Write $${ to keep it as text.";
    }
    return name.startsWith(References.FILE)
        ? "needs the file %s, which cannot be read as up to 1 MiB of UTF-8 text. Check its path and permissions."
            .formatted(name.substring(References.FILE.length()))
        : "needs the environment variable %s, which is not set. Set it, or write ${%s:-default}."
            .formatted(name, name);
  }
}
