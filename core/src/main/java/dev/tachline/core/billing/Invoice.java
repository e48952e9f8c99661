package dev.tachline.core.billing;

import dev.tachline.core.request.TokenCounts;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one tenant owes for one month in one currency. Closed invoices are stored under these field
 * names, so add fields only.
 *
 * @param number null on a draft
 * @param to exclusive
 * @param finalInvoice whether it is the last of a tenant who leaves
 * @param unpriced billable usage that has no price, and so is not in the total
 * @param requests how many are behind the lines, less any that a correction takes back
 * @param exactTotal the sum of the lines before rounding
 * @param total the sum of the rounded lines
 */
public record Invoice(
    @Nullable String number,
    State status,
    String issuer,
    String tenant,
    boolean unknownTenant,
    YearMonth month,
    ZoneId timeZone,
    Instant from,
    Instant to,
    boolean finalInvoice,
    @Nullable Instant closedAt,
    String currency,
    List<InvoiceLine> lines,
    List<Unpriced> unpriced,
    long requests,
    long estimatedRequests,
    long unpricedRequests,
    BigDecimal exactTotal,
    BigDecimal total) {

  /** Whether an invoice can still change. */
  public enum State {
    DRAFT,
    CLOSED
  }

  /** One model's usage that no price rule matches. */
  public record Unpriced(YearMonth month, String model, long requests, TokenCounts tokens) {}

  public Invoice closed(String givenNumber, Instant at) {
    return new Invoice(
        givenNumber,
        State.CLOSED,
        issuer,
        tenant,
        unknownTenant,
        month,
        timeZone,
        from,
        to,
        finalInvoice,
        at,
        currency,
        lines,
        unpriced,
        requests,
        estimatedRequests,
        unpricedRequests,
        exactTotal,
        total);
  }
}
