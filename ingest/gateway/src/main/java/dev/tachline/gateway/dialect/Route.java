package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A route that generates text.
 *
 * @param model the model, where the path names it
 * @param alwaysStreams the path, and not the body, asks for a stream
 */
public record Route(Dialect dialect, @Nullable String model, boolean alwaysStreams) {
  private static final Map<String, Dialect> BY_ENDING =
      Map.of(
          "/completions",
          Dialect.OPENAI,
          "/completion",
          Dialect.LLAMA_CPP,
          "/infill",
          Dialect.LLAMA_CPP,
          "/responses",
          Dialect.RESPONSES,
          "/v1/messages",
          Dialect.ANTHROPIC,
          "/api/chat",
          Dialect.OLLAMA,
          "/api/generate",
          Dialect.OLLAMA);
  private static final Pattern GEMINI =
      Pattern.compile("/([^/]+):(stream)?generateContent$", Pattern.CASE_INSENSITIVE);
  private static final Pattern SPARE_SLASHES = Pattern.compile("/(?=/|$)");

  /** Goes by the end of the path, as a server would read it, since gateways add prefixes. */
  public static Optional<Route> of(String method, String rawPath) {
    if (!method.equals("POST")) {
      return Optional.empty();
    }
    String path = SPARE_SLASHES.matcher(unescaped(rawPath)).replaceAll("");
    Matcher gemini = GEMINI.matcher(path);
    if (gemini.find()) {
      return Optional.of(new Route(Dialect.GEMINI, gemini.group(1), gemini.group(2) != null));
    }
    String lowerCase = path.toLowerCase(Locale.ROOT);
    return BY_ENDING.entrySet().stream()
        .filter(ending -> lowerCase.endsWith(ending.getKey()))
        .findAny()
        .map(ending -> new Route(ending.getValue(), null, false));
  }

  private static String unescaped(String path) {
    try {
      return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return path;
    }
  }
}
