package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.sinks.sql.Database;
import dev.tachline.sinks.sql.Transaction;
import dev.tachline.sinks.sql.Transaction.Work;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Runs transactions on one database: reads side by side, and writes one at a time. */
final class Sessions {
  private final Database database;
  private final InstantSource clock;

  /** Fair, so that a busy sink cannot keep others from writing. */
  private final ReentrantLock writing = new ReentrantLock(true);

  /** Shared by all work and taken whole by close, so that a file is released when that returns. */
  private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();

  private boolean closed;

  private interface Action<T> {
    T run() throws SQLException;
  }

  Sessions(Database database, InstantSource clock) {
    this.database = database;
    this.clock = clock;
  }

  /** {@code failure} begins the message of a StoreException, and the location follows it. */
  <T> T read(String failure, Work<T> work) {
    return run(
        failure,
        () -> {
          try (Connection connection = database.beginRead()) {
            return work.run(transaction(connection));
          }
        });
  }

  <T> T write(String failure, Work<T> work) {
    return alone(
        failure,
        () -> {
          try (Connection connection = database.beginWrite()) {
            T result = work.run(transaction(connection));
            connection.commit();
            return result;
          }
        });
  }

  <T> T rehearse(String failure, Work<T> work) {
    return alone(
        failure,
        () -> {
          try (Connection connection = database.beginWrite()) {
            return work.run(transaction(connection));
          }
        });
  }

  void tidy(String failure) {
    alone(
        failure,
        () -> {
          database.tidy();
          return true;
        });
  }

  /** Runs {@code first} once no work is in progress, and before the database is let go. */
  void close(Runnable first) {
    inUse.writeLock().lock();
    try (database) {
      closed = true;
      first.run();
    } finally {
      inUse.writeLock().unlock();
    }
  }

  private Transaction transaction(Connection connection) {
    return new Transaction(database, connection, Micros.of(clock.instant()));
  }

  private <T> T alone(String failure, Action<T> action) {
    writing.lock();
    try {
      return run(failure, action);
    } finally {
      writing.unlock();
    }
  }

  private <T> T run(String failure, Action<T> action) {
    inUse.readLock().lock();
    try {
      if (closed) {
        throw new StoreException(failure + database.location() + ": it is closed.");
      }
      return action.run();
    } catch (SQLException e) {
      database.failed(e);
      throw new StoreException(failure + database.location(), e, database.isOutage(e));
    } finally {
      inUse.readLock().unlock();
    }
  }
}
