package dev.tachline.app.analyze;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.stream.Stream;

/** The width of the terminal on standard error. The bar's library asks only standard output. */
final class TerminalWidth {
  private static final int USUAL_COLUMNS = 80;

  private TerminalWidth() {}

  static int columns() {
    return columns(sttySize(), System.getenv().getOrDefault("COLUMNS", ""));
  }

  /** {@code sttySize} is rows and columns, which are 0 on a terminal that was never sized. */
  static int columns(String sttySize, String variable) {
    return Stream.of(sttySize.strip().replaceFirst("^\\d+ ", ""), variable)
        .filter(text -> text.matches("[1-9]\\d{0,4}"))
        .findFirst()
        .map(Integer::parseInt)
        .orElse(USUAL_COLUMNS);
  }

  private static String sttySize() {
    var stty = new ProcessBuilder("sh", "-c", "stty size <&2 2>/dev/null");
    try (InputStream out = stty.redirectError(Redirect.INHERIT).start().getInputStream()) {
      return new String(out.readAllBytes(), US_ASCII);
    } catch (IOException noShell) {
      return "";
    }
  }
}
