package dev.tachline.sinks.billing;

import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Identity;
import dev.tachline.sinks.ErasureTable;
import dev.tachline.sinks.TenantRows;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Erases one tenant while the sink runs. The first transaction bars the name, and each later step
 * only deletes, so an erasure that is cut short is finished by running it again.
 */
public final class Erasing {
  private final Books books;
  private final String tenant;
  private final TenantRows rows;
  private final TenantAccount account;

  private record Counts(
      long requests,
      long summaryRows,
      long ledgerRows,
      long deadLetters,
      Erasure.Unbilled unbilled,
      List<String> invoices) {
    long rows() {
      return requests + summaryRows + ledgerRows + deadLetters;
    }
  }

  public Erasing(Books books, String tenant) {
    this.books = books;
    this.tenant = tenant;
    rows = new TenantRows(books.store(), tenant);
    account = new TenantAccount(tenant);
  }

  public Erasure preview(boolean withInvoices) {
    return describe(count(), /* changed= */ false, withInvoices);
  }

  /**
   * Erases the tenant.
   *
   * @param pipeline how far it has come; null to erase even what is not yet invoiced
   * @throws BillingRefusal if usage or credits would go unbilled
   */
  public Erasure erase(boolean withInvoices, @Nullable PipelineState pipeline) {
    if (tenant.equals(Identity.UNKNOWN)) {
      throw new BillingRefusal(
          "unknown cannot be erased. It stands for requests whose start is missing, which can belong to any tenant.");
    }
    Counts before = count();
    books.write(
        (transaction, terms) -> {
          if (!isBarred(transaction)) {
            if (pipeline != null) {
              requireBilled(account.unbilled(transaction), pipeline);
            }
            ErasureTable.bar(transaction, tenant);
          }
          // At once, so that no closing can invoice a part of it.
          account.deleteUsage(transaction);
          return true;
        });
    rows.delete();
    books
        .store()
        .write(
            transaction -> {
              // Re-pricing may have posted for requests that were still there.
              account.deleteUsage(transaction);
              StoredTerms.dropFromHistory(transaction, account::owns);
              if (withInvoices) {
                account.deleteInvoices(transaction);
              }
              return true;
            });
    return describe(before, /* changed= */ true, withInvoices);
  }

  /**
   * Lets a new tenant have the name. Nothing of the old one may be left for it to read.
   *
   * @param from when the new tenant began; null for now
   */
  public Erasure readmit(@Nullable Instant from) {
    Counts left = count();
    books.write(
        (transaction, terms) -> {
          if (!isBarred(transaction)) {
            throw new BillingRefusal(tenant + " is not erased, so it needs no readmitting.");
          }
          if (left.rows() > 0) {
            throw new BillingRefusal(
                "The erasure of " + tenant + " was cut short. Run it again first.");
          }
          if (!left.invoices().isEmpty()) {
            throw new BillingRefusal(
                "A new tenant called %s could read the old one's invoices. Save them and erase again with --with-invoices, or choose another name."
                    .formatted(tenant));
          }
          // A minute ahead is what a readmission for now comes to, and may be given again.
          if (from != null
              && from.minusSeconds(60).isAfter(Micros.toInstant(transaction.nowMicros()))) {
            throw new BillingRefusal(
                "%s is in the future, and all of the new tenant's requests would be dropped until then. Give a time that has passed, or none for now."
                    .formatted(from));
          }
          ErasureTable.readmit(
              transaction, tenant, from == null ? transaction.nowMicros() : Micros.of(from));
          return true;
        });
    return describe(left, /* changed= */ true, /* withInvoices= */ false);
  }

  private boolean isBarred(Transaction transaction) throws SQLException {
    return ErasureTable.find(transaction, tenant)
        .filter(entry -> entry.readmittedFrom() == null)
        .isPresent();
  }

  private Counts count() {
    return books.read(
        (transaction, terms) ->
            new Counts(
                rows.countRequests(transaction),
                rows.countSummaries(transaction),
                account.countLedgerRows(transaction),
                rows.countDeadLetters(transaction),
                account.unbilled(transaction),
                account.invoiceNumbers(transaction)));
  }

  private void requireBilled(Erasure.Unbilled unbilled, PipelineState pipeline) {
    if (unbilled.requests() + unbilled.credits() > 0) {
      throw new BillingRefusal(
          String.format(
              Locale.ROOT,
              "Nothing was erased: %s has usage or credits that no closed invoice settles (requests: %,d, credits: %,d)."
                  + " Close its months with tachline invoice --final --close, or pass --allow-unbilled to write them off.",
              tenant,
              unbilled.requests(),
              unbilled.credits()));
    }
    String lag = pipeline.lag(pipeline.needed());
    if (lag != null) {
      throw new BillingRefusal(
          "Nothing was erased. "
              + lag
              + " Let it catch up, or pass --allow-unbilled to write off any usage that is on its way.");
    }
  }

  private Erasure describe(Counts counts, boolean changed, boolean withInvoices) {
    ErasureTable.Entry entry =
        books.store().read(transaction -> ErasureTable.find(transaction, tenant)).orElse(null);
    List<String> notes = new ArrayList<>();
    if (counts.rows() == 0 && counts.invoices().isEmpty()) {
      notes.add("The store had nothing under exactly this name.");
    }
    if (tenant.equals(Identity.DEFAULT_TENANT)) {
      notes.add(
          "Requests that name no tenant count under this name. None is stored while it is erased.");
    }
    if (books.terms().rules().stream().anyMatch(account::owns)) {
      notes.add(
          "A price rule in force names this tenant. Remove it from the configuration, and then erase again to clear it from the stored history of prices.");
    }
    return new Erasure(
        tenant,
        changed,
        entry == null ? null : entry.erasedAt(),
        entry == null ? null : entry.readmittedFrom(),
        entry == null ? 0 : entry.droppedRequests(),
        counts.requests(),
        counts.summaryRows(),
        counts.ledgerRows(),
        counts.deadLetters(),
        counts.unbilled(),
        withInvoices ? counts.invoices() : List.of(),
        withInvoices ? List.of() : counts.invoices(),
        notes);
  }
}
