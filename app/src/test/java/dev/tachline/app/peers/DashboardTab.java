package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.tachline.app.TachlineProcess;
import java.util.ArrayList;
import java.util.List;

/** The dashboard in one tab. Closing it fails if the page logged an error or left its server. */
final class DashboardTab implements AutoCloseable {
  /** A link is followed in a later task than its click, so the page may not be busy yet. */
  private static final String COUNT_LOADS =
      """
      window.loads = 0;
      addEventListener("hashchange", () => window.loads++);
      """;

  final Page page;
  final List<String> problems = new ArrayList<>();
  private final String serverUrl;

  DashboardTab(Page page, String serverUrl) {
    this.page = page;
    this.serverUrl = serverUrl;
    page.setDefaultTimeout((double) TachlineProcess.PATIENCE.toMillis());
    page.addInitScript(COUNT_LOADS);
    page.onConsoleMessage(message -> problems.add(message.text()));
    page.onPageError(problems::add);
    page.onRequest(
        request -> {
          if (!request.url().startsWith(serverUrl + "/") || request.url().contains("the-key")) {
            problems.add("A request to " + request.url());
          }
        });
  }

  /** Opens the page at what follows its {@code #/}, and signs in. */
  DashboardTab open(String view, String role) {
    page.navigate(serverUrl + "/#/" + view);
    signIn("the-key-of-the-" + role);
    return this;
  }

  void signIn(String key) {
    page.getByLabel("Key").fill(key);
    page.keyboard().press("Enter");
    awaitView();
  }

  void go(String view) {
    follow(() -> page.evaluate("view => { location.hash = '#/' + view; }", view));
  }

  void clickLink(String name) {
    follow(page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name)).first()::click);
  }

  /** Does something that changes the address, and waits for the new view. */
  void follow(Runnable action) {
    Object before = page.evaluate("window.loads");
    action.run();
    page.waitForCondition(() -> !page.evaluate("window.loads").equals(before));
    awaitView();
  }

  private void awaitView() {
    page.locator("#view[aria-busy=false]").waitFor();
  }

  String text(String selector) {
    return page.locator(selector).first().textContent();
  }

  String figure(String key) {
    return text("[data-figure=" + key + "] .value");
  }

  List<String> column(int number) {
    return page.locator("table").first().locator("td:nth-child(" + number + ")").allTextContents();
  }

  /** The area between a chart's axes. */
  Locator chart(String key) {
    return page.locator("[data-chart=" + key + "] .u-over");
  }

  @Override
  public void close() {
    page.close();
    assertThat(problems).as("the console and the network").isEmpty();
  }
}
