package dev.tachline.sinks.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.billing.Credit;
import dev.tachline.core.billing.Money;
import dev.tachline.core.billing.Terms;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Transaction;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Records credits. A method throws IllegalArgumentException, for the user, on a bad value. */
public final class Credits {
  private static final int MAX_REASON_CHARACTERS = 1000;
  private static final BigDecimal MAX_AMOUNT = BigDecimal.TEN.pow(15);

  private final Books books;

  /**
   * A credit to be recorded.
   *
   * @param id the caller's own, which makes a repeat harmless; null to have one made
   * @param currency null for that of the prices
   */
  public record Request(
      @Nullable String id,
      String tenant,
      YearMonth month,
      @Nullable String currency,
      BigDecimal amount,
      String reason) {}

  public Credits(Books books) {
    this.books = books;
  }

  public Credit record(Request request) {
    return books.write(
        (transaction, terms) -> {
          String currency =
              requireNonNullElse(request.currency(), terms.currency()).toUpperCase(Locale.ROOT);
          check(request, currency);
          String id = requireNonNullElse(request.id(), UUID.randomUUID().toString());
          if (byId(transaction, id).isEmpty()) {
            requireUsage(transaction, request.tenant(), currency, terms);
            transaction.update(
                "INSERT INTO credits VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
                id,
                request.tenant(),
                request.month().toString(),
                currency,
                request.amount(),
                request.reason(),
                transaction.nowMicros());
          }
          Credit stored = byId(transaction, id).orElseThrow();
          if (!stored.tenant().equals(request.tenant())
              || !stored.month().equals(request.month())
              || !stored.currency().equals(currency)
              || stored.amount().compareTo(request.amount()) != 0
              || stored.withdrawnAt() != null) {
            throw new BillingRefusal("Another credit has the id " + id + ". Choose a new one.");
          }
          return stored;
        });
  }

  /** Takes back a credit that no closed invoice holds. It stays on record. */
  public Credit withdraw(String id) {
    return books.write(
        (transaction, terms) -> {
          Credit credit =
              byId(transaction, id)
                  .orElseThrow(() -> new BillingRefusal("No credit has the id " + id + "."));
          if (credit.invoice() != null) {
            throw new BillingRefusal(
                "That credit is on " + credit.invoice() + ", and a closed invoice never changes.");
          }
          transaction.update(
              "UPDATE credits SET withdrawn_us = ? WHERE id = ? AND withdrawn_us IS NULL",
              transaction.nowMicros(),
              id);
          return byId(transaction, id).orElseThrow();
        });
  }

  /** Oldest first. Null selects all. */
  public List<Credit> list(@Nullable String tenant, @Nullable YearMonth month) {
    Conditions where =
        new Conditions()
            .andIfGiven("tenant = ?", tenant)
            .andIfGiven("billing_month = ?", month == null ? null : month.toString());
    return books.store().read(transaction -> select(transaction, where));
  }

  static List<Credit> pending(Transaction transaction, @Nullable String tenant)
      throws SQLException {
    return select(
        transaction,
        new Conditions()
            .and("invoice IS NULL AND withdrawn_us IS NULL")
            .andIfGiven("tenant = ?", tenant));
  }

  private static void check(Request request, String currency) {
    BigDecimal amount = request.amount();
    if (amount.signum() <= 0 || amount.compareTo(MAX_AMOUNT) > 0) {
      throw new IllegalArgumentException(
          "amount (" + amount + ") is out of range. Give what is to be taken off, as in 12.50.");
    }
    if (amount.stripTrailingZeros().scale() > Money.decimals(currency)) {
      throw new IllegalArgumentException(
          "amount (%s) has more than the %d decimals of %s."
              .formatted(amount, Money.decimals(currency), currency));
    }
    if (request.reason().isBlank() || request.reason().length() > MAX_REASON_CHARACTERS) {
      throw new IllegalArgumentException("Give a reason, of up to 1,000 characters.");
    }
    if (request.id() != null && !request.id().matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}")) {
      throw new IllegalArgumentException("id is not up to 64 letters, digits, dots, - and _.");
    }
  }

  /** A slip in either name would otherwise make an invoice of its own. */
  private static void requireUsage(
      Transaction transaction, String tenant, String currency, Terms terms) throws SQLException {
    List<String> currencies =
        transaction.list(
            "SELECT DISTINCT currency FROM ledger_entries WHERE tenant = ?",
            List.of(tenant),
            row -> requireNonNullElse(row.optionalText("currency"), terms.currency()));
    if (currencies.isEmpty()) {
      throw new BillingRefusal("The ledger has no tenant called " + tenant + ". Check the name.");
    }
    if (!currencies.contains(currency) && !currency.equals(terms.currency())) {
      throw new BillingRefusal(
          "%s is billed in %s, not %s."
              .formatted(tenant, Obstacles.some(new TreeSet<>(currencies)), currency));
    }
  }

  private static Optional<Credit> byId(Transaction transaction, String id) throws SQLException {
    return select(transaction, new Conditions().andIfGiven("id = ?", id)).stream().findFirst();
  }

  private static List<Credit> select(Transaction transaction, Conditions where)
      throws SQLException {
    return transaction.list(
        "SELECT * FROM credits" + where.sql() + "ORDER BY recorded_us, id",
        where.values(),
        row -> {
          Long withdrawn = row.optionalInt64("withdrawn_us");
          return new Credit(
              row.text("id"),
              row.text("tenant"),
              YearMonth.parse(row.text("billing_month")),
              row.text("currency"),
              Money.round(row.money("amount"), row.text("currency")),
              row.text("reason"),
              Micros.toInstant(row.int64("recorded_us")),
              row.optionalText("invoice"),
              withdrawn == null ? null : Micros.toInstant(withdrawn));
        });
  }
}
