package dev.tachline.app.billing;

import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.InvoiceLine;
import dev.tachline.core.billing.TokenClass;
import dev.tachline.sinks.billing.Backing;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row for each invoice line, and for each class of unpriced tokens. There is none for totals. */
final class InvoiceCsv {
  private static final Csv<Item> COLUMNS =
      new Csv<Item>()
          .with("invoice", item -> item.invoice().number())
          .with("status", item -> item.invoice().status().name().toLowerCase(Locale.ROOT))
          .with("tenant", item -> item.invoice().tenant())
          .with("unknown_tenant", item -> item.invoice().unknownTenant())
          .with("month", item -> item.invoice().month())
          .with("line", item -> item.priced() ? item.line().line() : null)
          .with("kind", item -> item.priced() ? item.line().kind().key() : "unpriced")
          .with("usage_month", item -> item.line().month())
          .with("description", item -> item.line().description())
          .with("model", item -> item.line().model())
          .with("price_rule", item -> item.line().priceRule())
          .with("tier_above_input_tokens", item -> item.line().tierAboveInputTokens())
          .with("token_class", item -> key(item.line().tokenClass()))
          .with("tokens", item -> item.line().tokens())
          .with("estimated_tokens", item -> item.line().estimatedTokens())
          .with("rate_per_million", item -> item.line().ratePerMillion())
          .with("exact_amount", item -> item.priced() ? item.line().exactAmount() : null)
          .with("amount", item -> item.priced() ? item.line().amount() : null)
          .with("currency", item -> item.invoice().currency());

  static final Csv<Backing> REQUESTS =
      new Csv<Backing>()
          .with("invoice", Backing::invoice)
          .with("line", Backing::line)
          .with("tenant", Backing::tenant)
          .with("request_id", Backing::requestId)
          .with("finish", Backing::finish)
          .with("model", Backing::model)
          .with("status", row -> row.status().key())
          .with("estimated", Backing::estimated)
          .with("price_rule", Backing::priceRule)
          .with("tier_above_input_tokens", Backing::tierAboveInputTokens)
          .with("token_class", row -> row.tokenClass().key())
          .with("tokens", Backing::tokens)
          .with("rate_per_million", Backing::ratePerMillion)
          .with("amount", Backing::amount)
          .with("currency", Backing::currency);

  private InvoiceCsv() {}

  private record Item(Invoice invoice, InvoiceLine line, boolean priced) {}

  static String of(List<Invoice> invoices) {
    List<Item> items = new ArrayList<>();
    for (Invoice invoice : invoices) {
      invoice.lines().forEach(line -> items.add(new Item(invoice, line, true)));
      for (Invoice.Unpriced usage : invoice.unpriced()) {
        Stream.of(TokenClass.values())
            .filter(tokenClass -> tokenClass.of(usage.tokens()) != 0)
            .forEach(tokenClass -> items.add(new Item(invoice, asLine(usage, tokenClass), false)));
      }
    }
    return COLUMNS.of(items);
  }

  static @Nullable String key(@Nullable TokenClass tokenClass) {
    return tokenClass == null ? null : tokenClass.key();
  }

  private static InvoiceLine asLine(Invoice.Unpriced usage, TokenClass tokenClass) {
    return new InvoiceLine(
        0,
        InvoiceLine.Kind.USAGE,
        usage.month(),
        "No price, so not billed",
        usage.model(),
        null,
        null,
        tokenClass,
        tokenClass.of(usage.tokens()),
        null,
        null,
        null,
        BigDecimal.ZERO,
        BigDecimal.ZERO);
  }
}
