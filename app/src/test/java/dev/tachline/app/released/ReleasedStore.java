package dev.tachline.app.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.billing.Invoice;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Report;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.SummaryQuery;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.Credits;
import dev.tachline.sinks.billing.Erasing;
import dev.tachline.sinks.billing.InvoiceQuery;
import dev.tachline.sinks.billing.Invoicing;
import dev.tachline.sinks.billing.Obstacle;
import dev.tachline.sinks.billing.PipelineState;
import dev.tachline.sinks.query.DeadLetterFilter;
import dev.tachline.sinks.query.DeadLetterSearch;
import java.time.Instant;
import java.time.YearMonth;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** What both released databases hold, worked out from the events that they were sent. */
final class ReleasedStore {
  private ReleasedStore() {}

  static void assertIntact(String url) {
    try (Store store = Store.open(url)) {
      assertThat(store.status().events()).isEqualTo(new Tally(15, 0, 1));
      assertRequests(store);
      assertSummary(store);
      assertBooks(new Books(store));
      var all = new DeadLetterFilter(0, Long.MAX_VALUE, List.of(), List.of(), null, null, null);
      assertThat(new DeadLetterSearch(store).page(all, true, null, 10).rows())
          .extracting(stored -> new String(stored.letter().payload(), UTF_8))
          .containsExactly("{oops");
    }
  }

  private static void assertRequests(Store store) {
    RequestRecord paid = store.request("paid").orElseThrow().request();
    ReleasedRecordsTest.assertPaid(paid);
    assertThat(paid.stagesMicros()).isEqualTo(Map.of("queue", 5_000L, "prefill", 130_000L));
    assertThat(store.request("lost").orElseThrow().request().status()).isEqualTo(Status.LOST);
    assertThat(store.request("erased")).isEmpty();
  }

  /** The pending request has a row and is in the ledger, but its window is not published yet. */
  private static void assertSummary(Store store) {
    List<Report.Group> groups =
        store.summary(new SummaryQuery(null, null, GroupBy.DEFAULT, Map.of())).groups();
    assertThat(groups)
        .extracting(Report.Group::key)
        .containsExactly(Map.of("model", "llama", "tenant", "acme"));
    var summary = groups.get(0).summary();
    assertThat(summary.requests()).isEqualTo(5);
    // paid 2.8, holed 0.5, rerouted 2 and recent 0.1.
    assertThat(summary.costs().get("USD")).isEqualByComparingTo("5.4");
    ReleasedRecordsTest.assertGapsOfPaid(summary.latency().get(Metric.ITL));
  }

  private static void assertBooks(Books books) {
    Invoicing invoicing = new Invoicing(books);
    List<Invoice> closed = invoicing.closed(null, null, 10);
    assertThat(closed).extracting(Invoice::number).containsExactly("EX-000001");
    assertThat(closed.get(0).issuer()).isEqualTo("Example");
    assertThat(closed.get(0).lines())
        .extracting(line -> line.amount().toPlainString())
        .containsExactly("1.60", "0.20", "1.00", "-0.30");
    assertThat(new Credits(books).list(null, null))
        .extracting(credit -> credit.id() + " " + credit.invoice())
        .containsExactly("c1 EX-000001");

    var pipeline = new PipelineState(Instant.now(), null, 0);
    Invoice june =
        invoicing.find(InvoiceQuery.of(YearMonth.of(2021, 6), null), pipeline).invoices().get(0);
    assertThat(june.total()).isEqualByComparingTo("6");
    assertThat(books.terms().rules().get(0).perMillion().output()).isEqualByComparingTo("10");
    assertThat(new Erasing(books, "initech").preview(false).erasedAt())
        .asString()
        .startsWith("2021-06-15");
    // The erased tenant's invoice had the second number.
    InvoiceQuery april = InvoiceQuery.of(YearMonth.of(2021, 4), null);
    assertThat(invoicing.close(april, EnumSet.allOf(Obstacle.class), pipeline).invoices())
        .extracting(Invoice::number)
        .containsExactly("EX-000003");
  }
}
