package dev.tachline.app.dashboard;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's files, from the jar. They hold no data, and so need no key. */
public final class StaticFiles {
  /** No dot but the extension's, so that no name leads out of the folder. */
  private static final Pattern NAME = Pattern.compile("(?:[a-z-]+/)?[a-z-]+\\.(html|js|css|svg)");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", Reply.HTML,
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "svg", "image/svg+xml");
  private static final Map<String, String> CHART_LIBRARY =
      Map.of("vendor/uplot.js", "uPlot.esm.js", "vendor/uplot.css", "uPlot.min.css");

  private StaticFiles() {}

  /**
   * Makes the routes.
   *
   * @param needsKey lets the page ask for a key before its first call is refused
   */
  public static List<Endpoint> endpoints(BooleanSupplier needsKey) {
    return List.of(
        Endpoint.get("/", Access.ANYONE, "The dashboard.")
            .answerPromptly(call -> read("index.html")),
        Endpoint.get("/ui/{file}", Access.ANYONE, "The dashboard's files.")
            .answerPromptly(
                call ->
                    call.pathValue("file").equals("settings.json")
                        ? Reply.json(Reply.object().put("needs_key", needsKey.getAsBoolean()))
                        : read(call.pathValue("file"))));
  }

  static Reply read(String name) throws IOException {
    Matcher parts = NAME.matcher(name);
    if (parts.matches()) {
      try (InputStream file = StaticFiles.class.getResourceAsStream(resourceOf(name))) {
        if (file != null) {
          return Reply.bytes(
              Objects.requireNonNull(TYPES.get(parts.group(1))), file.readAllBytes());
        }
      }
    }
    throw new Refusal(404, "The dashboard has no such file. Open it at /.");
  }

  private static String resourceOf(String name) throws IOException {
    String library = CHART_LIBRARY.get(name);
    if (library == null) {
      return name;
    }
    Properties webJar = new Properties();
    try (InputStream file =
        StaticFiles.class.getResourceAsStream(
            "/META-INF/maven/org.webjars.npm/uplot/pom.properties")) {
      webJar.load(file);
    }
    return "/META-INF/resources/webjars/uplot/"
        + webJar.getProperty("version")
        + "/dist/"
        + library;
  }
}
