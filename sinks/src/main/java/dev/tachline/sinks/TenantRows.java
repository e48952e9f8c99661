package dev.tachline.sinks;

import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** All that the store holds of one tenant, but for its billing. */
public final class TenantRows {
  private static final List<String> SUMMARY_TABLES =
      Stream.concat(
              Stream.of(PendingParts.TABLE),
              Stream.of(Level.values())
                  .filter(level -> level.holds(Scope.TENANT))
                  .map(Level::table))
          .toList();

  private final Store store;
  private final String tenant;

  public TenantRows(Store store, String tenant) {
    this.store = store;
    this.tenant = tenant;
  }

  public long countRequests(Transaction transaction) throws SQLException {
    return transaction.number("SELECT count(*) FROM requests WHERE tenant = ?", tenant);
  }

  public long countSummaries(Transaction transaction) throws SQLException {
    long rows = 0;
    for (String table : SUMMARY_TABLES) {
      rows += transaction.number("SELECT count(*) FROM " + table + " WHERE tenant = ?", tenant);
    }
    return rows;
  }

  public long countDeadLetters(Transaction transaction) throws SQLException {
    return TenantLetters.find(transaction, tenant).size();
  }

  /**
   * Deletes in turns with the sink, which must be turning the tenant away already. Dead letters go
   * first, as some are found through requests. Summaries go last, as re-pricing a request adds one.
   */
  public void delete() {
    TenantLetters.delete(store, store.read(transaction -> TenantLetters.find(transaction, tenant)));
    store.deleteRequestsOf(tenant);
    for (String table : SUMMARY_TABLES) {
      store.write(
          transaction -> transaction.update("DELETE FROM " + table + " WHERE tenant = ?", tenant));
    }
  }
}
