package dev.tachline.sinks.billing;

import dev.tachline.core.billing.Terms;
import dev.tachline.core.policy.PriceList;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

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
      Terms terms =
          transaction
              .first(
                  "SELECT document FROM billing_terms WHERE version = ?",
                  List.of(number),
                  row -> BillingJson.read(row.text("document"), Terms.class))
              .orElse(Terms.DEFAULT);
      known = Version.of(number, terms);
      latest = known;
    }
    return known;
  }

  static void add(Transaction transaction, long number, Terms terms) throws SQLException {
    transaction.update(
        "INSERT INTO billing_terms VALUES (?, ?, ?)",
        number,
        transaction.nowMicros(),
        BillingJson.tree(terms).toString());
  }
}
