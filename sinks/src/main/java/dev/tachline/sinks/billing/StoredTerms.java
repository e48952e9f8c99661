package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Terms;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The prices and settings in force. They are kept in the store, so that every process that shares
 * it bills alike. One instance remembers the latest that it read, since the list can be long.
 */
final class StoredTerms {
  private volatile Version latest = Version.of(0, Terms.DEFAULT);

  /** Number 0 stands for a store that was never given any. */
  record Version(long number, Terms terms, PriceList prices) {
    static Version of(long number, Terms terms) {
      return new Version(number, terms, new PriceList(terms.currency(), Set.of(), terms.rules()));
    }
  }

  Version read(Transaction transaction) throws SQLException {
    long number = transaction.number("SELECT max(version) FROM billing_terms");
    Version known = latest;
    if (known.number() != number) {
      known = Version.of(number, find(transaction, number));
      latest = known;
    }
    return known;
  }

  /** Takes rules out of the versions before the one in force, which are only a record. */
  static void dropFromHistory(Transaction transaction, Predicate<PriceRule> unwanted)
      throws SQLException {
    List<Long> earlier =
        transaction.list(
            "SELECT version FROM billing_terms WHERE version < (SELECT max(version) FROM billing_terms)",
            List.of(),
            row -> row.int64("version"));
    for (long number : earlier) {
      Terms old = find(transaction, number);
      List<PriceRule> rules = old.rules().stream().filter(unwanted.negate()).toList();
      if (rules.size() < old.rules().size()) {
        Terms left = new Terms(old.settings(), old.currency(), rules, old.objectives());
        transaction.update(
            "UPDATE billing_terms SET document = ? WHERE version = ?",
            BillingJson.tree(left).toString(),
            number);
      }
    }
  }

  private static Terms find(Transaction transaction, long number) throws SQLException {
    return transaction
        .first(
            "SELECT document FROM billing_terms WHERE version = ?",
            List.of(number),
            row -> BillingJson.read(row.text("document"), Terms.class))
        .orElse(Terms.DEFAULT);
  }

  static void add(Transaction transaction, long number, Terms terms) throws SQLException {
    transaction.update(
        "INSERT INTO billing_terms VALUES (?, ?, ?)",
        number,
        transaction.nowMicros(),
        BillingJson.tree(terms).toString());
  }
}
