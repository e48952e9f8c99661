package dev.tachline.app.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.InvoiceLine;
import dev.tachline.core.billing.Money;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An invoice for people. */
final class InvoiceSheet {
  static final String UNKNOWN_TENANT =
      "Unknown tenant: the start of these requests never came, and no end named one.";

  private InvoiceSheet() {}

  static Sheet of(Invoice invoice) {
    String kind = invoice.finalInvoice() ? "Final invoice" : "Invoice";
    List<Map.Entry<String, String>> facts = new ArrayList<>();
    facts.add(Map.entry("From", invoice.issuer()));
    facts.add(Map.entry("Tenant", invoice.tenant()));
    facts.add(Map.entry("Period", Words.span(invoice.from(), invoice.to(), invoice.timeZone())));
    if (invoice.closedAt() != null) {
      facts.add(Map.entry("Closed", Words.time(invoice.closedAt(), invoice.timeZone())));
    }
    facts.add(Map.entry("Requests", Words.count(invoice.requests())));
    List<Sheet.Grid> grids = new ArrayList<>(List.of(lines(invoice)));
    if (!invoice.unpriced().isEmpty()) {
      grids.add(unpriced(invoice));
    }
    return new Sheet(
        invoice.number() == null
            ? "Draft " + kind.toLowerCase(Locale.ROOT) + " for " + invoice.month()
            : kind + " " + invoice.number() + " for " + invoice.month(),
        facts,
        warnings(invoice),
        grids,
        List.of(
            "Each line is rounded once. Before rounding, the lines come to %s %s."
                .formatted(Words.amount(invoice.exactTotal()), invoice.currency())));
  }

  /** The list of closed invoices. */
  static Sheet list(List<Invoice> invoices) {
    List<List<String>> rows =
        invoices.stream()
            .map(
                each ->
                    List.of(
                        String.valueOf(each.number()),
                        each.month() + (each.finalInvoice() ? " (final)" : ""),
                        each.tenant(),
                        each.currency(),
                        Words.amount(each.total())))
            .toList();
    List<String> heading = List.of("Number", "Month", "Tenant", "Currency", "Total");
    return new Sheet(
        "Closed invoices",
        List.of(),
        List.of(),
        List.of(new Sheet.Grid(4, heading, rows, false)),
        List.of());
  }

  static List<String> warnings(Invoice invoice) {
    List<String> warnings = new ArrayList<>();
    if (invoice.unknownTenant()) {
      warnings.add(UNKNOWN_TENANT);
    }
    if (invoice.unpricedRequests() != 0) {
      warnings.add(
          "Unpriced, and not in the total: " + Words.requests(invoice.unpricedRequests()) + ".");
    }
    if (invoice.lines().stream().anyMatch(InvoiceSheet::isEstimated)) {
      warnings.add("Estimated: the counts in that column were absent, or the sender's estimate.");
    }
    return warnings;
  }

  private static Sheet.Grid lines(Invoice invoice) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "#", "Item", "Price rule", "Tokens", "Estimated", "Per million", invoice.currency()));
    for (InvoiceLine line : invoice.lines()) {
      rows.add(
          List.of(
              Integer.toString(line.line()),
              line.description(),
              requireNonNullElse(line.priceRule(), ""),
              Words.count(line.tokens()),
              isEstimated(line) ? Words.count(line.estimatedTokens()) : "",
              rate(line.ratePerMillion(), invoice.currency()),
              Words.amount(line.amount())));
    }
    rows.add(List.of("", "Total", "", "", "", "", Words.amount(invoice.total())));
    if (invoice.lines().stream().noneMatch(InvoiceSheet::isEstimated)) {
      rows.replaceAll(row -> Stream.concat(row.stream().limit(4), row.stream().skip(5)).toList());
    }
    return new Sheet.Grid(3, rows.get(0), rows.subList(1, rows.size()), true);
  }

  private static Sheet.Grid unpriced(Invoice invoice) {
    return new Sheet.Grid(
        2,
        List.of("Unpriced model", "Month", "Requests", "Input tokens", "Output tokens"),
        invoice.unpriced().stream()
            .map(
                usage ->
                    List.of(
                        usage.model(),
                        usage.month().toString(),
                        Words.count(usage.requests()),
                        Words.count(usage.tokens().input()),
                        Words.count(usage.tokens().output())))
            .toList(),
        false);
  }

  private static String rate(@Nullable BigDecimal rate, String currency) {
    return rate == null
        ? ""
        : Words.amount(rate.setScale(Math.max(rate.scale(), Money.decimals(currency))));
  }

  private static boolean isEstimated(InvoiceLine line) {
    return line.estimatedTokens() != null && line.estimatedTokens() != 0;
  }
}
