package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.InvoiceLine;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The requests behind invoice lines, checked against those lines before any is handed over. */
public final class BackingExport {
  private final Books books;

  /**
   * Which lines of a tenant's invoices are meant.
   *
   * @param currency needed with {@code line} only when the month has invoices in several
   * @param line null for all of them, and the unpriced usage
   * @param partial give what is left, even when some requests are past the dispute period
   */
  public record Selection(
      InvoiceQuery invoices, @Nullable String currency, @Nullable Integer line, boolean partial) {}

  public BackingExport(Books books) {
    this.books = books;
  }

  /** Reads one snapshot, so a draft's rows agree with each other while usage comes in. */
  public void export(Selection selection, Instant now, Consumer<Backing> rows) {
    InvoiceQuery query = selection.invoices();
    String tenant = query.tenant();
    if (tenant == null) {
      throw new IllegalArgumentException("Name the tenant whose requests you want, with --tenant.");
    }
    books.read(
        (transaction, terms) -> {
          Drafts drafts = Drafts.read(transaction, terms, query, now);
          List<Invoice> invoices =
              select(
                  selection,
                  drafts.isOpen() ? drafts.invoices() : InvoiceTable.find(transaction, query));
          BackingWalk walk = new BackingWalk(tenant, drafts, invoices);
          if (!selection.partial()) {
            Map<String, Long> tokens = new HashMap<>();
            walk.walk(
                transaction,
                row -> tokens.merge(row.currency() + " " + row.line(), row.tokens(), Long::sum));
            invoices.forEach(invoice -> requireWhole(selection, invoice, tokens));
          }
          walk.walk(
              transaction,
              row -> {
                if (selection.line() == null || selection.line().equals(row.line())) {
                  rows.accept(row);
                }
              });
          return true;
        });
  }

  private static List<Invoice> select(Selection selection, List<Invoice> all) {
    List<Invoice> invoices =
        all.stream()
            .filter(
                each ->
                    selection.currency() == null
                        || each.currency().equalsIgnoreCase(selection.currency()))
            .toList();
    if (invoices.isEmpty()) {
      throw new BillingRefusal(
          "%s has no such invoice for %s."
              .formatted(selection.invoices().tenant(), selection.invoices().month()));
    }
    Integer line = selection.line();
    if (line != null && invoices.size() > 1) {
      throw new IllegalArgumentException(
          "That month has an invoice in each of several currencies. Pick one with --currency.");
    }
    int lines = invoices.get(0).lines().size();
    if (line != null && (line < 1 || line > lines)) {
      throw new IllegalArgumentException(
          "There is no line %d. The invoice has %d.".formatted(line, lines));
    }
    return invoices;
  }

  private static void requireWhole(Selection selection, Invoice invoice, Map<String, Long> tokens) {
    for (InvoiceLine line : invoice.lines()) {
      long found = tokens.getOrDefault(invoice.currency() + " " + line.line(), 0L);
      if (line.tokens() != null
          && line.tokens() != found
          && (selection.line() == null || selection.line() == line.line())) {
        throw new BillingRefusal(
            String.format(
                Locale.ROOT,
                "Line %d bills %,d tokens, and the requests still stored hold %,d: the rest are past"
                    + " the dispute period. Pass --partial for those that are left.",
                line.line(),
                line.tokens(),
                found));
      }
    }
  }
}
