package dev.tachline.sinks;

import dev.tachline.sinks.sql.Database;
import dev.tachline.sinks.sql.Transaction;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds stored requests by id, inside a write and before it adds any. */
interface RequestIndex {

  /** PostgreSQL has an index of its own, and a database in memory is small. */
  static RequestIndex of(Database database) {
    Path file = database.file();
    return file != null
        ? new RequestIdFolder(file.resolveSibling(file.getFileName() + ".ids"))
        : (transaction, ids) ->
            transaction.list(
                // Shown thousands of ids, PostgreSQL weighs each and may then scan the table.
                "SELECT * FROM requests WHERE request_id = ANY(CAST((SELECT ?) AS text[]))",
                List.of(ids),
                RequestColumns::read);
  }

  List<StoredRequest> find(Transaction transaction, List<String> ids) throws SQLException;

  /** Called with the rows that a write adds, in order, though it may yet be undone. */
  default void adding(List<StoredRequest> rows) {}

  /**
   * Called before a tenant's rows in this range of sequence numbers are deleted, or all for null.
   */
  default void forget(Transaction transaction, long after, long through, @Nullable String tenant)
      throws SQLException {}

  default void close() {}
}
