package dev.tachline.app.peers;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The Chromium on PATH, driven by the Node.js on PATH, so that Playwright downloads nothing. */
final class Chromium implements AutoCloseable {
  private static final List<String> OFFLINE =
      List.of(
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync");

  private final Playwright playwright;
  private final Browser browser;

  Chromium() {
    Path program = onPath("chromium");
    Map<String, String> environment =
        Map.of(
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
            "1",
            "PLAYWRIGHT_NODEJS_PATH",
            onPath("node").toString());
    playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    browser =
        playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(program).setArgs(OFFLINE));
  }

  /** A tab that shares nothing with any other. */
  DashboardTab newTab(String serverUrl) {
    return new DashboardTab(
        browser.newPage(
            new Browser.NewPageOptions()
                .setViewportSize(1400, 900)
                .setTimezoneId("UTC")
                .setPermissions(List.of("clipboard-read", "clipboard-write"))),
        serverUrl);
  }

  private static Path onPath(String name) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not on PATH. Run .ci/install-peers."));
  }

  @Override
  public void close() {
    playwright.close();
  }
}
