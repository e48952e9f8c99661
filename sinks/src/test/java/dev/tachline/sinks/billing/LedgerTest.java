package dev.tachline.sinks.billing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.billing.PeriodFigures;
import dev.tachline.core.billing.Terms;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.summary.Statistics;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LedgerTest extends BooksFixture {
  private static final Instant DAY = Instant.parse("2026-03-02T10:00:00Z");

  @Test
  void startingWithoutAConfigurationKeepsThePrices() {
    adopt("EUR", "Europe/Berlin", rule("llama", "2", "10"));
    write(used("a", "acme", "2026-03-02T10:00:00Z", 1_000_000));

    books().adopt(Terms.DEFAULT);

    assertThat(lines(find(MARCH))).containsExactly("acme usage 2026-03 1000000 2.00 EUR");
    assertThat(books().terms().settings().timeZone()).isEqualTo(ZoneId.of("Europe/Berlin"));
  }

  @Test
  void theSameTermsAgainAreNoChange() {
    PriceRule rule =
        new PriceRule(
            "r",
            new Match("l*", "acme", "chat", Map.of("tier", "gold")),
            DAY,
            rates("1.40", "100"),
            List.of(new PriceRule.Tier(5, rates("1e-30", "0"))));
    adopt(rule);
    adopt(rule);

    assertThat(books().terms().rules()).containsExactly(rule);
    assertThat(select("SELECT version FROM billing_terms")).containsExactly("1");
  }

  @Test
  void pagesOfAnySizeGiveEveryRowOnce() {
    adopt(rule("llama", "2", "10"));
    List<RequestRecord> requests = new ArrayList<>();
    for (Status status : List.of(Status.OK, Status.ERROR, Status.CANCELLED)) {
      for (String tenant : List.of("a", "B\u0000")) {
        for (int hour = 0; hour < 2; hour++) {
          requests.add(
              request(
                  "r" + requests.size(),
                  tenant,
                  "llama",
                  status,
                  DAY.plusSeconds(3600L * hour),
                  new TokenCounts(5, 0, 0, 0, 0)));
        }
      }
    }
    write(requests.toArray(RequestRecord[]::new));
    UsagePages pages = new UsagePages(books());
    UsagePages.Query hourly = new UsagePages.Query(null, null, null, null, Duration.ofHours(1));

    for (int limit : List.of(1, 4)) {
      List<UsagePages.Entry> seen = new ArrayList<>();
      UsagePages.Position next = null;
      do {
        UsagePages.Page page = pages.read(hourly, next, limit);
        assertThat(page.entries()).hasSize(limit);
        seen.addAll(page.entries());
        next = page.next();
      } while (next != null);
      assertThat(seen).hasSize(12).doesNotHaveDuplicates();
    }
    assertThat(
            pages
                .read(new UsagePages.Query(DAY.plusNanos(1), null, "a", null, null), null, 9)
                .entries())
        .extracting(entry -> entry.usage().requests())
        .containsExactly(1L, 1L, 1L);
    assertThat(new BigDecimal(select("SELECT sum(cost) AS cost FROM usage_ledger").get(0)))
        .isEqualByComparingTo("0.00008");
  }

  @Test
  void aReportSetsAMonthBesideTheOneBefore() {
    Rates rates =
        new Rates(
            new BigDecimal("2"),
            new BigDecimal("0.5"),
            new BigDecimal("3"),
            BigDecimal.TEN,
            BigDecimal.TEN);
    adopt(new PriceRule("all", Match.ALL, null, rates, List.of()));
    write(
        request(
            "good",
            "acme",
            "llama",
            Status.OK,
            DAY,
            new TokenCounts(4_000_000, 2_000_000, 1_000_000, 500_000, 0)),
        request(
            "slow", "acme", "llama", Status.CANCELLED, DAY, new TokenCounts(0, 0, 0, 100_000, 0)),
        used("before", "acme", "2026-02-01T00:00:00Z", 1_000_000),
        used("too early", "acme", "2026-01-31T23:59:59Z", 1_000_000),
        used("theirs", "other", "2026-03-02T10:00:00Z", 1_000_000));

    Reporting.Comparison report =
        new Reporting(books())
            .compare(
                Instant.parse("2026-03-01T00:00:00Z"),
                Instant.parse("2026-04-01T00:00:00Z"),
                "acme",
                CAUGHT_UP);

    assertThat(report.tenants()).hasSize(1);
    assertThat(report.notes()).isEmpty();
    PeriodFigures march = report.tenants().get(0).current();
    // 2 + 1 + 3 for the prompt and 5 + 1 for the answers. Reads saved 3, and writes cost 1 more.
    assertThat(march.costs())
        .extracting(
            cost -> cost.amount() + " " + cost.perMillionGoodTokens() + " " + cost.cachingSaved())
        .containsExactly("12 24 2");
    assertThat(march.goodput()).isEqualTo(0.5);
    assertThat(march.errorBudgets())
        .containsExactly(new PeriodFigures.ErrorBudget("chat", 0.9, 2, 1, 0.2, 5.0));
    assertThat(march.latencyMs())
        .extractingByKey("ttft")
        .extracting(Statistics::max)
        .isEqualTo(250.0);
    assertThat(report.tenants().get(0).previous().requests()).isEqualTo(1);
  }

  @Test
  void usageOverAnyRangeIsCutAtBillingMonths() {
    adopt("USD", "Europe/Berlin", rule("llama", "2", "10"));
    write(
        used("before", "acme", "2026-02-10T00:00:00Z", 8),
        used("february", "acme", "2026-02-28T22:59:59Z", 1),
        used("march", "acme", "2026-02-28T23:00:00Z", 2),
        used("june", "acme", "2026-06-01T00:00:00Z", 4));
    close(MARCH);

    assertThat(
            new UsageMonths(books())
                .read(
                    new UsagePages.Query(
                        Instant.parse("2026-02-15T00:00:00Z"), null, "acme", null, null)))
        .extracting(
            slice ->
                slice.from() + " " + slice.to() + " " + slice.usage().exactTotal().toPlainString())
        .containsExactly(
            "2026-02-15T00:00:00Z 2026-02-28T23:00:00Z 0.000002",
            "2026-02-28T23:00:00Z 2026-03-31T22:00:00Z 0.000004",
            "2026-05-31T22:00:00Z 2026-06-30T22:00:00Z 0.000008");
  }
}
