package dev.tachline.sinks.billing;

import java.time.Instant;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Which invoices are meant. The constructor throws IllegalArgumentException for the user.
 *
 * @param tenant null for all
 * @param finalInvoice the tenant leaves, so the month stops at {@code until}
 * @param until null for now, or the month's end if that is past
 */
public record InvoiceQuery(
    YearMonth month, @Nullable String tenant, boolean finalInvoice, @Nullable Instant until) {
  public InvoiceQuery {
    if (finalInvoice && tenant == null) {
      throw new IllegalArgumentException(
          "A final invoice is for one tenant. Name it with --tenant.");
    }
    if (until != null && !finalInvoice) {
      throw new IllegalArgumentException("--until is for a final invoice. Add --final.");
    }
    if (until != null && !until.equals(until.truncatedTo(ChronoUnit.MINUTES))) {
      throw new IllegalArgumentException(
          "--until (" + until + ") is not a whole minute, which is the ledger's grain.");
    }
  }

  public static InvoiceQuery of(YearMonth month, @Nullable String tenant) {
    return new InvoiceQuery(month, tenant, false, null);
  }
}
