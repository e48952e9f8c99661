package dev.tachline.sinks.billing;

import dev.tachline.core.billing.BillingSettings;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.InvoiceLine;
import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Closed invoices, each stored whole and never changed. */
final class InvoiceTable {
  private InvoiceTable() {}

  private record Numbered(long serial, Invoice invoice) {}

  /** Numbers run on without a gap, because they are taken in the transaction that stores them. */
  static void add(
      Transaction transaction,
      long closing,
      List<Invoice> drafts,
      BillingSettings settings,
      Instant now)
      throws SQLException {
    long serial =
        transaction.number(
            "SELECT greatest((SELECT max(serial) FROM invoices), (SELECT max(serial) FROM erased_invoices))");
    List<Numbered> closed = new ArrayList<>();
    for (Invoice draft : drafts) {
      String number = String.format(Locale.ROOT, "%s%06d", settings.numberPrefix(), ++serial);
      closed.add(new Numbered(serial, draft.closed(number, now.truncatedTo(ChronoUnit.SECONDS))));
      for (InvoiceLine line : draft.lines()) {
        if (line.creditId() != null) {
          transaction.update(
              "UPDATE credits SET invoice = ? WHERE id = ?", number, line.creditId());
        }
      }
    }
    transaction.append(
        "invoices",
        closed,
        (row, each) -> {
          Invoice invoice = each.invoice();
          row.int64(each.serial()).text(invoice.number()).int64(closing).text(invoice.tenant());
          row.text(invoice.month().toString()).text(invoice.currency()).money(invoice.total());
          row.text(BillingJson.tree(invoice).toString());
        });
  }

  static List<Invoice> find(Transaction transaction, InvoiceQuery query) throws SQLException {
    Conditions where =
        new Conditions()
            .andIfGiven("billing_month = ?", query.month().toString())
            .andIfGiven("tenant = ?", query.tenant());
    return select(transaction, where, "ORDER BY serial");
  }

  static List<Invoice> page(
      Transaction transaction, @Nullable String tenant, @Nullable String before, int limit)
      throws SQLException {
    Conditions where =
        new Conditions()
            .andIfGiven("tenant = ?", tenant)
            .andIfGiven("serial < (SELECT serial FROM invoices WHERE number = ?)", before);
    return select(transaction, where, "ORDER BY serial DESC LIMIT " + limit);
  }

  private static List<Invoice> select(Transaction transaction, Conditions where, String order)
      throws SQLException {
    return transaction.list(
        "SELECT document FROM invoices" + where.sql() + order,
        where.values(),
        row -> BillingJson.read(row.text("document"), Invoice.class));
  }
}
