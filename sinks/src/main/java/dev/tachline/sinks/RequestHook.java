package dev.tachline.sinks;

import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Takes part in the transaction that stores requests, and so sees each of them exactly once. A
 * request that was sent again never gets here.
 */
public interface RequestHook {

  /** A lost request's row as it stood, and the row that took its place. */
  record Replaced(StoredRequest row, long bySequence) {}

  /** New instances of the hooks that are declared as services. */
  static List<RequestHook> installed() {
    return ServiceLoader.load(RequestHook.class, RequestHook.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }

  /** Called before the rows are written. Returns the same requests, with the charges to store. */
  List<RequestRecord> price(Transaction transaction, List<RequestRecord> requests)
      throws SQLException;

  /** Called once the rows are written, and those that they replace are deleted. */
  void stored(Transaction transaction, List<StoredRequest> added, List<Replaced> replaced)
      throws SQLException;

  /** Called before the rows of requests that were stored before this time are deleted. */
  void expire(Transaction transaction, long storedBeforeMicros) throws SQLException;
}
