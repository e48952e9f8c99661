package dev.tachline.sinks.billing;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.core.billing.Invoice;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.Store;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClosingTest extends BooksFixture {
  private static final long MILLION = 1_000_000;

  @BeforeEach
  void twoDollarsAMillion() {
    adopt(rule("llama", "2", "10"));
  }

  @Test
  void aClosedInvoiceNeverChangesAndLateUsageIsOnTheNext() {
    write(used("a", "acme", "2026-03-02T10:00:00Z", MILLION));
    List<Invoice> closed = close(MARCH);

    write(
        used("a", "acme", "2026-03-02T10:00:00Z", MILLION),
        used("late", "acme", "2026-03-02T10:00:01Z", 2 * MILLION),
        used("new", "newcomer", "2026-03-31T23:59:59.999999Z", MILLION),
        used("b", "acme", "2026-04-01T00:00:00Z", MILLION));
    adopt(rule("llama", "3", "10"));
    reopen();

    assertThat(lines(closed)).containsExactly("acme usage 2026-03 1000000 2.00 USD");
    assertThat(find(MARCH)).isEqualTo(closed);
    assertThat(close(MARCH)).isEqualTo(closed);
    assertThat(find(MAY)).isEmpty();
    List<Invoice> april = close(APRIL);
    assertThat(lines(april))
        .containsExactly(
            "acme usage 2026-04 1000000 3.00 USD",
            "acme correction 2026-03 2000000 6.00 USD",
            "newcomer correction 2026-03 1000000 3.00 USD");
    assertThat(april).extracting(Invoice::number).containsExactly("INV-000002", "INV-000003");
    assertThat(backing(MARCH, "acme"))
        .extracting(Backing::requestId, row -> String.valueOf(row.ratePerMillion()))
        .containsExactly(tuple("a", "2"));
    assertThat(backing(APRIL, "acme"))
        .extracting(Backing::requestId, Backing::line)
        .containsExactly(tuple("late", 2), tuple("b", 1));
  }

  @Test
  void aRevisionTakesBackWhatWasBilledAtTheRateItWasBilledAt() {
    Instant last = Instant.parse("2026-03-31T23:59:00Z");
    write(request("r", "acme", "llama", Status.LOST, last, new TokenCounts(MILLION, 0, 0, 0, 0)));
    close(MARCH);
    adopt(rule("llama", "3", "10"));

    write(used("r", "acme", "2026-04-01T00:20:00Z", MILLION));

    assertThat(lines(find(APRIL)))
        .containsExactly(
            "acme usage 2026-04 1000000 3.00 USD", "acme correction 2026-03 -1000000 -2.00 USD");
    assertThat(backing(MARCH, "acme")).extracting(Backing::status).containsExactly(Status.LOST);
    assertThat(backing(APRIL, "acme"))
        .extracting(Backing::status, Backing::tokens)
        .containsExactly(tuple(Status.OK, MILLION), tuple(Status.LOST, -MILLION));
  }

  @Test
  void eachObstacleNeedsItsOwnFlagAndUnpricedUsageIsBilledOnceItHasAPrice() {
    Instant day = Instant.parse("2026-03-02T10:00:00Z");
    write(request("u", "acme", "qwen", Status.OK, day, new TokenCounts(MILLION, 0, 0, 0, 0)));
    PipelineState behind = new PipelineState(day.plusSeconds(600), day, 0);
    Invoicing invoicing = new Invoicing(books());
    InvoiceQuery march = InvoiceQuery.of(MARCH, null);

    for (Obstacle missing : Obstacle.values()) {
      Set<Obstacle> others = new HashSet<>(List.of(Obstacle.values()));
      others.remove(missing);
      assertThatThrownBy(() -> invoicing.close(march, others, behind))
          .isInstanceOf(BillingRefusal.class)
          .hasMessageContaining("--allow-" + missing.key());
    }
    assertThatThrownBy(
            () -> invoicing.close(InvoiceQuery.of(APRIL, null), Set.of(Obstacle.values()), behind))
        .hasMessageContaining("has not begun");
    List<Invoice> closed = invoicing.close(march, Set.of(Obstacle.values()), behind).invoices();

    assertThat(closed)
        .extracting(Invoice::number, Invoice::unpricedRequests)
        .containsExactly(tuple("INV-000001", 1L));
    assertThat(close(APRIL)).isEmpty();
    adopt(rule("qwen", "5", "5"));
    assertThat(lines(close(MAY))).containsExactly("acme correction 2026-03 1000000 5.00 USD");
    assertThat(find(MARCH)).isEqualTo(closed);
    assertThat(backing(MARCH, "acme"))
        .extracting(Backing::requestId, Backing::line)
        .containsExactly(tuple("u", null));
    assertThat(backing(MAY, "acme"))
        .extracting(Backing::requestId, Backing::line)
        .containsExactly(tuple("u", 1));
  }

  @Test
  void monthsFollowTheTimeZoneAndAChangeOfZoneLosesNothing() {
    adopt("USD", "Europe/Berlin", rule("llama", "2", "10"));
    // March begins in winter time, an hour ahead, and ends in summer time, two ahead.
    write(
        used("february", "acme", "2026-02-28T22:59:59Z", MILLION),
        used("first", "acme", "2026-02-28T23:00:00Z", 2 * MILLION),
        used("last", "acme", "2026-03-31T21:59:59Z", 4 * MILLION),
        used("april", "acme", "2026-03-31T22:00:00Z", 8 * MILLION));

    Invoicing.Month march =
        new Invoicing(books()).close(InvoiceQuery.of(MARCH, null), Set.of(), CAUGHT_UP);
    adopt("USD", "Asia/Kathmandu", rule("llama", "2", "10"));

    assertThat(lines(march.invoices())).containsExactly("acme usage 2026-03 6000000 12.00 USD");
    assertThat(march.notes()).singleElement().asString().contains("earlier month is still open");
    assertThat(lines(close(MARCH.minusMonths(1))))
        .containsExactly("acme usage 2026-02 1000000 2.00 USD");
    assertThat(lines(find(APRIL))).containsExactly("acme usage 2026-04 8000000 16.00 USD");
    assertThat(find(APRIL).get(0).to()).isEqualTo("2026-04-30T18:15:00Z");
  }

  @Test
  void aFinalInvoiceEndsOneTenantsMonth() {
    write(
        used("a", "acme", "2026-03-14T23:59:59Z", MILLION),
        used("straggler", "acme", "2026-03-15T00:00:00Z", 2 * MILLION),
        used("b", "other", "2026-03-20T00:00:00Z", 4 * MILLION));
    Instant until = Instant.parse("2026-03-15T00:00:00Z");

    Invoice last = close(new InvoiceQuery(MARCH, "acme", true, until)).get(0);

    assertThat(last.finalInvoice()).isTrue();
    assertThat(last.to()).isEqualTo(until);
    assertThat(find(MARCH))
        .extracting(Invoice::status)
        .containsExactly(Invoice.State.CLOSED, Invoice.State.DRAFT);
    assertThat(lines(close(MARCH)))
        .containsExactly(
            "acme usage 2026-03 1000000 2.00 USD", "other usage 2026-03 4000000 8.00 USD");
    assertThat(lines(find(APRIL))).containsExactly("acme correction 2026-03 2000000 4.00 USD");
    write(used("c", "other", "2026-07-10T12:00:10Z", MILLION));
    assertThat(close(new InvoiceQuery(YearMonth.of(2026, 7), "other", true, null)).get(0).to())
        .isEqualTo("2026-07-10T12:01:00Z");
    assertThatThrownBy(() -> close(InvoiceQuery.of(APRIL, "acne")))
        .hasMessageContaining("nothing to bill");
  }

  @Test
  void aCreditIsGivenOnceAndInItsOwnCurrency() {
    write(used("a", "acme", "2026-03-02T10:00:00Z", MILLION));
    Credits credits = new Credits(books());
    credits.record(credit("T-1", "acme", "0.50"));
    credits.record(credit("T-1", "acme", "0.5"));
    credits.record(credit("slip", "acme", "500"));
    credits.withdraw("slip");

    assertThat(close(MARCH).get(0).total()).isEqualTo("1.50");
    credits.record(credit("T-2", "acme", "0.25"));
    adopt("JPY", "UTC", rule("llama", "300.5", "0"));
    write(used("b", "acme", "2026-04-02T10:00:00Z", MILLION));

    assertThat(close(APRIL))
        .extracting(each -> each.total() + " " + each.currency())
        .containsExactly("301 JPY", "-0.25 USD");
    assertThat(find(MAY)).isEmpty();
    assertThatThrownBy(() -> credits.withdraw("T-1")).hasMessageContaining("is on INV-000001");
    assertThatThrownBy(() -> credits.record(credit("T-1", "acme", "9")))
        .hasMessageContaining("Another credit");
    assertThatThrownBy(() -> credits.record(credit("T-3", "acne", "9")))
        .hasMessageContaining("no tenant");
    assertThatThrownBy(() -> credits.record(credit("T-3", "acme", "0.001")))
        .hasMessageContaining("decimals");
    assertThatThrownBy(() -> credits.record(credit("T-3", "acme", "-1")))
        .hasMessageContaining("out of range");
  }

  @Test
  void twoClosersAndAWritingSinkBillEachRequestOnce() {
    write(used("first", "acme", "2026-03-02T10:00:00Z", MILLION));
    // Only PostgreSQL can be open in two processes.
    try (Store other = url().startsWith("jdbc:duckdb:") ? null : Store.openExisting(url())) {
      Invoicing second = new Invoicing(new Books(requireNonNullElse(other, store)));
      CompletableFuture<Void> sink =
          CompletableFuture.runAsync(
              () ->
                  IntStream.range(0, 9)
                      .forEach(i -> write(used("r" + i, "acme", "2026-03-02T10:00:00Z", MILLION))),
              task -> new Thread(task).start());
      CompletableFuture<List<Invoice>> rival =
          CompletableFuture.supplyAsync(
              () -> second.close(InvoiceQuery.of(MARCH, null), Set.of(), CAUGHT_UP).invoices(),
              task -> new Thread(task).start());

      assertThat(close(MARCH)).hasSize(1).isEqualTo(rival.join());
      sink.join();
    }
    write(used("last", "acme", "2026-03-02T10:00:00Z", MILLION));

    assertThat(find(MARCH).get(0).total().add(find(APRIL).get(0).total())).isEqualTo("22.00");
    assertThat(
            Stream.concat(backing(MARCH, "acme").stream(), backing(APRIL, "acme").stream())
                .map(Backing::requestId))
        .hasSize(11)
        .doesNotHaveDuplicates();
  }

  @Test
  void theLedgerOutlivesTheRequestsAndAnExportSaysWhenTheyAreGone() {
    write(used("a", "acme", "2026-03-02T10:00:00Z", MILLION));
    pass(Duration.ofDays(96));
    expire();
    adopt(rule("llama", "3", "10"));

    assertThat(lines(close(MARCH))).containsExactly("acme usage 2026-03 1000000 2.00 USD");
    assertThatThrownBy(() -> backing(MARCH, "acme"))
        .hasMessageContaining("past the dispute period");

    write(used("old", "acme", "2026-04-02T10:00:00Z", MILLION));
    pass(Duration.ofDays(96));
    write(used("kept", "acme", "2026-04-02T10:00:00Z", MILLION));
    expire();
    List<Backing> left = new ArrayList<>();
    new BackingExport(books())
        .export(
            new BackingExport.Selection(InvoiceQuery.of(APRIL, "acme"), null, 1, true),
            NOW,
            left::add);
    assertThat(left).extracting(Backing::requestId).containsExactly("kept");
  }

  private static Credits.Request credit(String id, String tenant, String amount) {
    return new Credits.Request(id, tenant, MARCH, "USD", new BigDecimal(amount), "Outage");
  }
}
