package dev.tachline.app.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A path with placeholders. One at the end takes all that is left, since an id may hold slashes.
 */
final class PathTemplate {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

  private final List<String> names = new ArrayList<>();
  private final Pattern pattern;
  private final int fixedCharacters;

  PathTemplate(String template) {
    StringBuilder regex = new StringBuilder();
    int at = 0;
    for (Matcher found = PLACEHOLDER.matcher(template); found.find(); at = found.end()) {
      names.add(found.group(1));
      regex.append(Pattern.quote(template.substring(at, found.start())));
      regex.append(found.end() == template.length() ? "(.+)" : "([^/]+)");
    }
    pattern = Pattern.compile(regex + Pattern.quote(template.substring(at)), Pattern.DOTALL);
    fixedCharacters = PLACEHOLDER.matcher(template).replaceAll("").length();
  }

  boolean matches(String path) {
    return pattern.matcher(path).matches();
  }

  /** Of two templates that match a path, the one with more of these is meant. */
  int fixedCharacters() {
    return fixedCharacters;
  }

  Map<String, String> valuesIn(String path) {
    Map<String, String> values = new HashMap<>();
    Matcher found = pattern.matcher(path);
    for (int i = 0; i < names.size() && found.matches(); i++) {
      try {
        // In a path, a plus is itself.
        values.put(names.get(i), URLDecoder.decode(found.group(i + 1).replace("+", "%2B"), UTF_8));
      } catch (IllegalArgumentException e) {
        throw new Refusal(400, "The path has a broken escape. Write a percent sign as %25.");
      }
    }
    return values;
  }
}
