package dev.tachline.sinks;

import dev.tachline.core.window.UsageKey;
import dev.tachline.core.window.UsagePart;
import java.sql.SQLException;
import java.util.List;

/** The usage ledger, as its parts were published. */
final class UsageTable {
  private UsageTable() {}

  static void write(Transaction transaction, List<UsagePart> parts) throws SQLException {
    transaction.append(
        "usage_parts",
        parts,
        (row, part) -> {
          UsageKey key = part.key();
          row.text(part.id()).int64(transaction.storedMicros()).bool(part.late());
          row.int64(key.startMicros()).int64(key.endMicros());
          row.text(key.tenant()).text(key.model()).text(key.useCase());
          row.text(key.status().key()).bool(key.estimated()).int64(part.requests());
          BillingColumns.writeTokens(row, part.tokens());
          BillingColumns.writeCharge(row, key.charge(), part.tokens());
        });
  }
}
