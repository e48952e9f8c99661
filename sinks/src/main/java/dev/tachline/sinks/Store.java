package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Report;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.kafka.common.TopicPartition;

/**
 * The SQL store. Any thread may query it while a sink writes, and each query sees whole
 * transactions. A method that fails throws {@link StoreException}.
 */
public final class Store implements AutoCloseable {
  private static final String READ = "Cannot read the store at ";
  private static final String WRITE = "Cannot write to the store at ";

  private final Database database;

  /**
   * Shared by all work and taken whole by close, so that the file is released when that returns.
   */
  private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();

  private boolean closed;

  private interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  private Store(Database database) {
    this.database = database;
  }

  /** Opens the store, creating it or bringing it up to the current format. */
  public static Store open(String jdbcUrl) {
    return open(Database.at(jdbcUrl));
  }

  static Store open(Database database) {
    Store store = new Store(database);
    try {
      store.transact(
          "Cannot open the store at ",
          connection -> {
            Migrations.apply(connection, database.migrations(), database.location());
            return true;
          });
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  public Report summary(SummaryQuery query) {
    return run(READ, connection -> WindowTable.summarize(connection, query));
  }

  /** The records with this id, oldest first. There are several only if it was used again. */
  public List<RequestRecord> requests(String requestId) {
    return run(READ, connection -> RequestTable.find(connection, requestId));
  }

  public StoreStatus status() {
    return run(
        READ,
        connection -> ProgressTable.status(connection, DeadLetterTable.countByFault(connection)));
  }

  /** Whether a query would be answered now. Never throws. */
  public boolean isAvailable() {
    try {
      return run(
              READ, connection -> Sql.number(connection, "SELECT max(version) FROM store_format"))
          > 0;
    } catch (StoreException e) {
      return false;
    }
  }

  /** The status without its count of dead letters, which needs a scan. */
  StoreStatus totals() {
    return run(READ, connection -> ProgressTable.status(connection, Map.of()));
  }

  Map<TopicPartition, OffsetTable.Position> positions() {
    return run(READ, OffsetTable::read);
  }

  /** Sets where to begin, for the partitions that have no position yet. */
  void begin(Map<TopicPartition, OffsetTable.Position> starts) {
    transact(
        WRITE,
        connection -> {
          OffsetTable.addMissing(connection, starts);
          return true;
        });
  }

  /** Stores rows and offsets together. Stores nothing, and says so, if another sink got ahead. */
  boolean write(Batch batch, List<OffsetTable.Advance> advances) {
    return transact(
        WRITE,
        connection -> {
          if (!OffsetTable.advance(connection, advances)) {
            return false;
          }
          Transaction transaction = new Transaction(database, connection, Micros.of(Instant.now()));
          RequestTable.write(transaction, batch.requests);
          WindowTable.write(transaction, batch.windows);
          UsageTable.write(transaction, batch.usage);
          DeadLetterTable.write(transaction, batch.deadLetters);
          ProgressTable.write(connection, batch.progress.values());
          return true;
        });
  }

  synchronized void tidy() {
    run(
        WRITE,
        connection -> {
          database.tidy(connection);
          return true;
        });
  }

  /** Waits for work in progress. */
  @Override
  public void close() {
    inUse.writeLock().lock();
    try {
      closed = true;
      database.close();
    } finally {
      inUse.writeLock().unlock();
    }
  }

  /** Commits if the work returns true. Otherwise closing the connection rolls it back. */
  private synchronized boolean transact(String action, Work<Boolean> work) {
    return run(
        action,
        connection -> {
          connection.setAutoCommit(false);
          boolean wanted = work.run(connection);
          if (wanted) {
            connection.commit();
          }
          return wanted;
        });
  }

  private <T> T run(String action, Work<T> work) {
    inUse.readLock().lock();
    try {
      if (closed) {
        throw new StoreException(action + database.location() + ": it is closed.");
      }
      try (Connection connection = database.connect()) {
        return work.run(connection);
      }
    } catch (SQLException e) {
      database.failed(e);
      throw new StoreException(action + database.location(), e);
    } finally {
      inUse.readLock().unlock();
    }
  }
}
