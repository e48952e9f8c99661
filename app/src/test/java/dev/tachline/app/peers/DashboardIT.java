package dev.tachline.app.peers;

import static dev.tachline.app.peers.DashboardServer.HOSTILE;
import static dev.tachline.app.peers.DashboardServer.OLD_RANGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The dashboard in Chromium. The first two tests fill the server for the rest. */
@Tag("peers")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardIT {
  @TempDir static Path folder;
  private static DashboardServer server;
  private static Chromium chromium;

  @BeforeAll
  static void start() throws Exception {
    chromium = new Chromium();
    server = new DashboardServer(folder);
  }

  @AfterAll
  static void stop() {
    try {
      chromium.close();
    } finally {
      server.close();
    }
  }

  private static DashboardTab open(String view, String role) {
    return chromium.newTab(server.admin.url()).open(view, role);
  }

  @Test
  @Order(1)
  void anEmptyPageSaysHowToSendDataAndThenFindsAnOldFileByItself() throws Exception {
    try (DashboardTab tab = open("", "admin")) {
      assertThat(tab.text("#view")).contains("./tachline send FILE --url " + server.admin.url());
      assertThat(tab.text("#view"))
          .contains("--port 7422")
          .as("Kafka's port")
          .doesNotContain("--port 7421");

      server.sendOldFile();

      assertThat(tab.figure("requests")).isEqualTo("2");
      assertThat(tab.text(".notice")).contains("latest data", "2 Mar 2024 10:00:00");
      // 1,020,000 tokens at 1.40 a million, and 8 at 4.40.
      assertThat(tab.figure("spend")).isEqualTo("1.43 USD");
      assertThat(tab.figure("goodput")).isEqualTo("50%");
    }
  }

  @Test
  @Order(2)
  void anAlertLeadsToItsCauseAndOnToATokenTimeline() throws Exception {
    server.sendIncident();
    try (DashboardTab tab = open("", "admin")) {
      assertThat(tab.text(".firing")).contains("firing now", "llama-70b");

      tab.clickLink("Why?");
      assertThat(tab.page.locator(".finding").first().getAttribute("data-cause"))
          .isEqualTo("prefill_interference");
      assertThat(tab.text(".finding .facts")).contains("umbrella");

      tab.clickLink("Slowest requests");
      String id = tab.column(1).get(0);
      tab.clickLink(id);

      JsonNode request = server.admin.get("/api/v1/requests/" + id).json();
      assertThat(millis(tab.figure("max_gap")))
          .isCloseTo(request.at("/latency_ms/max_gap").asDouble(), withinPercentage(0.5))
          .isGreaterThan(400);
      assertThat(tab.column(2).get(0)).isEqualTo(tab.figure("max_gap"));
      assertThat(tab.column(4).get(0)).startsWith("umbrella");
      tab.page.locator(".timeline canvas").waitFor();
    }
  }

  @Test
  void aQuestionThatCameTooEarlyIsAskedAgain() throws Exception {
    Instant now = Instant.now();
    server.sendOfNewModel("error", 40, now);
    server.awaitAlert("new");
    try (DashboardTab tab = open("alerts?model=new", "viewer")) {
      tab.clickLink("Why?");
      assertThat(tab.text("#view")).contains("Too early to name a cause");

      server.sendOfNewModel("ok", 200, now.minusSeconds(40));
      tab.page.getByText("Ask again", new Page.GetByTextOptions().setExact(true)).click();

      assertThat(tab.page.locator(".finding").first().getAttribute("data-cause"))
          .isEqualTo("errors");
      assertThat(tab.text("#view")).doesNotContain("Too early");
    }
  }

  @Test
  void aZoomedAndFilteredViewHasTheApisNumbersAndItsLinkRestoresIt() throws Exception {
    try (DashboardTab tab = open("overview?range=15m", "viewer")) {
      tab.follow(() -> tab.page.locator("select[aria-label=Tenant]").selectOption("acme"));
      tab.follow(() -> dragAcross(tab, 0.5, 0.95));
      tab.page.getByText("Copy link").click();
      tab.page.getByText("Copied").waitFor();
      String link = (String) tab.page.evaluate("navigator.clipboard.readText()");

      assertThat(link).contains("tenant=acme", "from=", "to=").doesNotContain("range", "the-key");
      JsonNode total = server.total(link.substring(link.indexOf('?') + 1));
      assertThat(number(tab.figure("requests"))).isEqualTo(total.at("/requests/total").asDouble());
      assertThat(number(tab.figure("goodput")))
          .isCloseTo(100 * total.at("/goodput/ratio").asDouble(), within(0.0051));
      assertThat(number(tab.figure("spend")))
          .isCloseTo(total.at("/cost/amount").asDouble(), within(0.0051));
      for (String metric : List.of("ttft", "tpot", "itl", "e2e")) {
        assertThat(millis(tab.figure(metric)))
            .isCloseTo(
                total.at("/latency_ms/" + metric + "/p99").asDouble(), withinPercentage(0.5));
      }
      try (DashboardTab other = open(link.substring(link.indexOf("#/") + 2), "admin")) {
        assertThat(other.text(".tiles")).isEqualTo(tab.text(".tiles"));
        assertThat(other.text("#period")).isEqualTo(tab.text("#period"));
      }
    }
  }

  @Test
  void aPointLeadsToItsSlowestRequestsByMouseAndByKeyboard() {
    try (DashboardTab tab = open("overview?" + OLD_RANGE, "viewer")) {
      BoundingBox chart = tab.chart("ttft").boundingBox();
      tab.follow(() -> tab.page.mouse().click(chart.x + chart.width / 12, chart.y + 20));
      assertThat(tab.column(4)).containsExactly("990 ms", "250 ms");

      tab.go("overview?" + OLD_RANGE);
      tab.chart("e2e").waitFor();
      tab.page.locator("[data-chart=e2e] dfn").focus();
      assertThat(tab.text("#tooltip")).isEqualTo("From a request's arrival to its finish.");
      tab.page.keyboard().press("Tab");
      tab.page.keyboard().press("Home");
      // The mean of 990 and 1,291 ms.
      assertThat(tab.text("[data-chart=e2e] .legend li")).isEqualTo("p501.14 s");
      tab.follow(() -> tab.page.keyboard().press("Enter"));
      assertThat(tab.column(7)).containsExactly("1.29 s", "990 ms");
    }
  }

  @Test
  void hostileNamesStayTextAndFitANarrowScreen() {
    try (DashboardTab tab = open("tenants?" + OLD_RANGE, "admin")) {
      tab.page.setViewportSize(375, 700);
      assertThat(tab.column(1)).containsExactly("acme", HOSTILE);
      tab.page.locator("[data-column=spend]").click();
      tab.page.locator("[data-column=spend]").click();
      assertThat(tab.column(1)).containsExactly(HOSTILE, "acme");
      assertThat(tab.page.url()).contains("sort=spend");

      for (String link :
          List.of(HOSTILE, "Distributions", "Models", "Overview", "Health", "Requests", HOSTILE)) {
        if (link.equals("Requests")) {
          tab.go("requests?" + OLD_RANGE);
        } else {
          tab.clickLink(link);
        }
        assertThat(tab.text("body")).as(link).contains("<img src=x");
        assertThat(tab.page.locator("img").count()).as("only the logo").isEqualTo(1);
        assertThat(tab.page.evaluate("document.documentElement.scrollWidth"))
            .as(link)
            .isEqualTo(375);
      }
      assertThat(tab.text("h1")).isEqualTo(HOSTILE);

      tab.go("request?id=stalled");
      assertThat(tab.page.locator("tbody td").allTextContents())
          .containsExactly("270 ms", "1 s", "2", HOSTILE + ", 20,000 tokens");
    }
  }

  @Test
  void aTenantSeesItsOwnDataAndNoOtherTenantsName() {
    try (DashboardTab tab = open("", "tenant")) {
      tab.clickLink("Why?");
      for (String link :
          List.of("Slowest requests", "Distributions", "Models", "Alerts", "Account")) {
        assertThat(tab.page.content()).doesNotContain("umbrella");
        assertThat(tab.page.locator(".notice.bad").allTextContents()).isEmpty();
        tab.clickLink(link);
      }
      assertThat(tab.text("h1")).isEqualTo("acme");
      assertThat(tab.text("nav")).doesNotContain("Tenants", "Nodes", "Health");

      tab.go("tenant?" + OLD_RANGE);
      assertThat(tab.text(".total")).isEqualTo("Total 1.40 USD");
      Download invoice = tab.page.waitForDownload(tab.page.getByText("Save CSV")::click);
      assertThat(invoice.path()).content().contains("acme", "1.40");

      tab.go("request?id=stalled");
      assertThat(tab.column(4)).containsExactly("another tenant");
      assertThat(tab.page.content()).doesNotContain("onerror");
    }
  }

  @Test
  void aKeyThatCannotReadIsAskedForAgainAndAViewerSeesHealthWithoutWhatWasSent() {
    try (DashboardTab tab = open("health", "stranger")) {
      assertThat(tab.text(".notice")).isEqualTo("That key is not valid.");
      tab.signIn("the-key-of-the-node");
      assertThat(tab.text(".notice")).isEqualTo("That key may not read data.");
      assertThat(tab.problems).hasSize(2).allMatch(line -> line.matches(".*status of 40[13].*"));
      tab.problems.clear();

      tab.signIn("the-key-of-the-viewer");

      assertThat(tab.figure("rejected")).isEqualTo("1");
      assertThat(tab.text("#view")).contains("Dead letters by fault").doesNotContain("onerror");
      assertThat(tab.page.evaluate("JSON.stringify(localStorage) + document.cookie"))
          .isEqualTo("{}");
    }
  }

  @Test
  void whatCannotBeRefreshedStaysAndIsLabelledStale() {
    try (DashboardTab tab = open("", "viewer")) {
      assertThat(tab.text("#pulse")).isEqualTo("Live");

      tab.page.context().setOffline(true);

      assertThat(tab.text("#warning:not(:empty)")).contains("Stale", "does not answer");
      assertThat(tab.text("#pulse")).isEqualTo("Stale");
      assertThat(tab.chart("ttft").isVisible()).isTrue();
      tab.problems.removeIf(line -> line.contains("ERR_INTERNET_DISCONNECTED"));
    }
  }

  private static void dragAcross(DashboardTab tab, double fromShare, double toShare) {
    BoundingBox chart = tab.chart("goodput").boundingBox();
    tab.page.mouse().move(chart.x + fromShare * chart.width, chart.y + 40);
    tab.page.mouse().down();
    tab.page.mouse().move(chart.x + toShare * chart.width, chart.y + 40);
    tab.page.mouse().up();
  }

  private static double number(String figure) {
    return Double.parseDouble(figure.replaceAll("[^0-9.]", ""));
  }

  private static double millis(String figure) {
    return number(figure) * (figure.endsWith(" ms") ? 1 : 1000);
  }
}
