package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Money;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.request.Price;
import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Transaction;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All that billing holds of one tenant. */
record TenantAccount(String tenant) {
  /** Billable usage that is on no closed invoice, or has no price yet. */
  Erasure.Unbilled unbilled(Transaction transaction) throws SQLException {
    Conditions where =
        new Conditions()
            .and("billable AND (closing IS NULL OR price_rule IS NULL)")
            .andIfGiven("tenant = ?", tenant);
    long requests = 0;
    long unpriced = 0;
    Map<String, BigDecimal> amounts = new TreeMap<>();
    for (Usage usage : UsageColumns.sums(transaction, where)) {
      // A correction that takes a request back is owed to the tenant, and must not offset one.
      requests += Math.abs(usage.requests());
      Price price = usage.kind().charge().price();
      if (price == null) {
        unpriced += usage.requests();
      } else {
        amounts.merge(price.currency(), price.perMillion().costOf(usage.tokens()), BigDecimal::add);
      }
    }
    amounts.replaceAll((currency, amount) -> Money.exact(amount));
    return new Erasure.Unbilled(
        requests, unpriced, amounts, Credits.pending(transaction, tenant).size());
  }

  long countLedgerRows(Transaction transaction) throws SQLException {
    return transaction.number("SELECT count(*) FROM ledger_entries WHERE tenant = ?", tenant);
  }

  List<String> invoiceNumbers(Transaction transaction) throws SQLException {
    return transaction.list(
        "SELECT number FROM invoices WHERE tenant = ? ORDER BY serial",
        List.of(tenant),
        row -> row.text("number"));
  }

  /** Leaves closed invoices, with the credits and closings that they rest on. */
  void deleteUsage(Transaction transaction) throws SQLException {
    for (String table : List.of("ledger", "ledger_inbox", "superseded_requests")) {
      transaction.update("DELETE FROM " + table + " WHERE tenant = ?", tenant);
    }
    transaction.update("DELETE FROM credits WHERE tenant = ? AND invoice IS NULL", tenant);
  }

  void deleteInvoices(Transaction transaction) throws SQLException {
    transaction.update(
        "INSERT INTO erased_invoices SELECT serial, number, CAST(? AS BIGINT) FROM invoices WHERE tenant = ?",
        transaction.nowMicros(),
        tenant);
    for (String table : List.of("invoices", "credits", "closings")) {
      transaction.update("DELETE FROM " + table + " WHERE tenant = ?", tenant);
    }
  }

  /** Whether the rule is for this tenant alone. */
  boolean owns(PriceRule rule) {
    return tenant.equals(rule.match().tenant()) && !tenant.contains("*");
  }
}
