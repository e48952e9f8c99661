package dev.tachline.sinks.billing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.billing.BillingSettings;
import dev.tachline.core.billing.Terms;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.Samples;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a start with other prices does to stored usage, in the ledger and in the windows. */
class NewTermsTest extends BooksFixture {
  private static final String DAY = "2026-03-02T10:00:05Z";
  private static final long MILLION = 1_000_000;

  @Test
  void aReloadLeavesTheSettingsThatAnotherProcessStartedWith() {
    adopt("USD", "Europe/Berlin", rule("llama", "2", "10"));

    books().adoptReloaded(terms("USD", rule("llama", "3", "10")));

    assertThat(books().terms().settings().timeZone()).isEqualTo(ZoneId.of("Europe/Berlin"));
    assertThat(books().terms().rules()).containsExactly(rule("llama", "3", "10"));
  }

  @Test
  void aReloadThatAwaitsARestartForTheCurrencyStoresOnlyItsObjectives() {
    adopt("EUR", "UTC", rule("llama", "2", "10"));
    write(used("a", "acme", DAY, MILLION));

    books()
        .adoptReloaded(
            new Terms(
                BillingSettings.DEFAULT,
                "USD",
                List.of(rule("llama", "7", "7")),
                Map.of("chat", 0.5)));

    assertThat(lines(find(MARCH))).containsExactly("acme usage 2026-03 1000000 2.00 EUR");
    assertThat(books().terms().objectives()).containsEntry("chat", 0.5);
  }

  @Test
  void usageWhoseRuleIsGoneKeepsItsPriceAndTheChangeIsNamed() {
    adopt("EUR", "Europe/Berlin", rule("llama", "2", "10"), rule("qwen", "1", "1"));
    write(used("a", "acme", DAY, MILLION));
    Terms onlySlos = new Terms(BillingSettings.DEFAULT, "USD", List.of(), Map.of("chat", 0.5));
    assertThat(books().adopt(onlySlos)).isEmpty();
    assertThat(books().terms().settings().issuer()).isEqualTo("Us");

    assertThat(books().adopt(terms("EUR", rule("qwen", "3", "1"), rule("phi", "1", "1"))))
        .contains(
            "price rules changed: qwen; price rules removed: llama; price rules added: phi; time zone from Europe/Berlin to UTC");

    assertThat(lines(find(MARCH))).containsExactly("acme usage 2026-03 1000000 2.00 EUR");
    assertThat(total().costs()).isEqualTo(Map.of("EUR", new BigDecimal("2")));
  }

  @Test
  void aPreviewChangesNothing() {
    adopt(rule("llama", "2", "10"));
    write(used("a", "acme", DAY, MILLION));
    Books preview = books().supposing(terms("USD", rule("llama", "3", "10")));

    for (int round = 0; round < 2; round++) {
      assertThat(
              lines(
                  new Invoicing(preview).find(InvoiceQuery.of(MARCH, null), CAUGHT_UP).invoices()))
          .containsExactly("acme usage 2026-03 1000000 3.00 USD");
    }

    assertThat(lines(find(MARCH))).containsExactly("acme usage 2026-03 1000000 2.00 USD");
    assertThat(select("SELECT version FROM billing_terms")).containsExactly("1");
    assertThat(total().costs().get("USD")).isEqualByComparingTo("2");
  }

  @Test
  void aCorrectedCostReachesTheVeryWindowsThatHeldTheOldOne() {
    store.expectWindowsOf(
        new Policy(
            List.of("version"),
            List.of(),
            PriceList.DEFAULT,
            Timeouts.DEFAULT,
            Duration.ofSeconds(10)));
    Identity who = Samples.identity("llama", "acme", "gpu-1", Map.of("version", "v1"));
    RequestRecord request =
        Samples.request("a", who, Micros.of(Instant.parse(DAY)), 1, Samples.CHARGE);
    write(request, request);
    store.expectWindowsOf(
        new Policy(
            List.of(), List.of(), PriceList.DEFAULT, Timeouts.DEFAULT, Duration.ofSeconds(60)));
    assertThat(total().costs().get("USD"))
        .as("though it was sent twice")
        .isEqualByComparingTo("0.0011817");

    adopt("EUR", "UTC", rule("llama", "2", "10"));
    books().reprice();
    rollUp();

    // 900 tokens in at 2 a million, and 4 out at 10.
    for (String view : List.of("fleet_windows", "tenant_minutes", "node_hours", "tenant_days")) {
      assertThat(
              select(
                  "SELECT currency, CAST(cost * 100000 AS INTEGER) AS cost, unpriced_requests FROM "
                      + view))
          .as(view)
          .containsExactly("EUR 184 0");
    }
  }

  private static Terms terms(String currency, PriceRule... rules) {
    return new Terms(
        new BillingSettings(ZoneId.of("UTC"), "Us", "INV-"), currency, List.of(rules), Map.of());
  }
}
