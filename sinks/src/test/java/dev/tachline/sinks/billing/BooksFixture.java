package dev.tachline.sinks.billing;

import dev.tachline.core.billing.BillingSettings;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.InvoiceLine;
import dev.tachline.core.billing.Terms;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.Samples;
import dev.tachline.sinks.StoreFixture;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A store with books, and short ways to fill and read them. */
abstract class BooksFixture extends StoreFixture {
  static final YearMonth MARCH = YearMonth.of(2026, 3);
  static final YearMonth APRIL = YearMonth.of(2026, 4);
  static final YearMonth MAY = YearMonth.of(2026, 5);
  static final Instant NOW = Instant.parse("2026-07-10T12:00:30Z");
  static final PipelineState CAUGHT_UP = new PipelineState(NOW, NOW, 0);

  Books books() {
    return new Books(store);
  }

  static Rates rates(String input, String output) {
    return Rates.withFallbacks(new BigDecimal(input), null, null, new BigDecimal(output), null);
  }

  static PriceRule rule(String model, String input, String output) {
    return new PriceRule(
        model, new Match(model, null, null, Map.of()), null, rates(input, output), List.of());
  }

  void adopt(String currency, String zone, PriceRule... rules) {
    BillingSettings settings = new BillingSettings(ZoneId.of(zone), "Us", "INV-");
    books().adopt(new Terms(settings, currency, List.of(rules), Map.of("chat", 0.9)));
  }

  void adopt(PriceRule... rules) {
    adopt("USD", "UTC", rules);
  }

  /** A good request of the model llama, with only input tokens. */
  static RequestRecord used(String id, String tenant, String finish, long inputTokens) {
    return request(
        id,
        tenant,
        "llama",
        Status.OK,
        Instant.parse(finish),
        new TokenCounts(inputTokens, 0, 0, 0, 0));
  }

  /** It arrived a second before it finished. It is billable, and left for the store to price. */
  static RequestRecord request(
      String id, String tenant, String model, Status status, Instant finish, TokenCounts tokens) {
    long micros = Micros.of(finish);
    return new RequestRecord(
        id,
        status == Status.LOST ? 0 : 1,
        Samples.identity(model, tenant, "gpu-1", Map.of()),
        status,
        null,
        null,
        micros - 1_000_000,
        micros,
        micros - 1_000_000,
        new Flags(false, false, status == Status.LOST),
        tokens,
        null,
        null,
        null,
        new Latency(250_000L, 1_000_000L, null, null, null, null),
        Map.of(),
        List.of(),
        new Judgement(
            "chat",
            status == Status.OK ? Judgement.Verdict.GOOD : Judgement.Verdict.BAD,
            List.of()),
        status == Status.ERROR ? Charge.NONE : Charge.UNPRICED);
  }

  List<Invoice> find(YearMonth month) {
    return new Invoicing(books()).find(InvoiceQuery.of(month, null), CAUGHT_UP).invoices();
  }

  List<Invoice> close(YearMonth month, Obstacle... allowed) {
    return close(InvoiceQuery.of(month, null), allowed);
  }

  List<Invoice> close(InvoiceQuery query, Obstacle... allowed) {
    return new Invoicing(books()).close(query, Set.of(allowed), CAUGHT_UP).invoices();
  }

  List<Backing> backing(YearMonth month, String tenant) {
    List<Backing> rows = new ArrayList<>();
    new BackingExport(books())
        .export(
            new BackingExport.Selection(InvoiceQuery.of(month, tenant), null, null, false),
            NOW,
            rows::add);
    return rows;
  }

  List<Usage> ledger() {
    return new UsagePages(books())
        .read(new UsagePages.Query(null, null, null, null, null), null, 10_000).entries().stream()
            .map(UsagePages.Entry::usage)
            .toList();
  }

  /** Each line as its tenant, kind, month, tokens and amount. */
  static List<String> lines(List<Invoice> invoices) {
    List<String> lines = new ArrayList<>();
    for (Invoice invoice : invoices) {
      for (InvoiceLine line : invoice.lines()) {
        lines.add(
            "%s %s %s %s %s %s"
                .formatted(
                    invoice.tenant(),
                    line.kind().key(),
                    line.month(),
                    line.tokens(),
                    line.amount(),
                    invoice.currency()));
      }
    }
    return lines;
  }
}
