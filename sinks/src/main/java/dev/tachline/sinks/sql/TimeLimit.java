package dev.tachline.sinks.sql;

import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How long the queries of this thread may take in all, until it is closed. It goes with the thread
 * so that no way into the store can forget it.
 */
public final class TimeLimit implements AutoCloseable {
  private static final ThreadLocal<@Nullable TimeLimit> CURRENT = new ThreadLocal<>();

  private final long endNanos;

  /** A query was stopped, and nothing is wrong with the database. */
  public static final class ExceededException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private ExceededException() {
      super("The query took too long.");
    }
  }

  private TimeLimit(Duration time) {
    endNanos = System.nanoTime() + time.toNanos();
  }

  public static TimeLimit begin(Duration time) {
    TimeLimit limit = new TimeLimit(time);
    CURRENT.set(limit);
    return limit;
  }

  /** Has the database itself stop the statement, no sooner than the limit. */
  static void impose(Statement statement) throws SQLException {
    check();
    TimeLimit limit = CURRENT.get();
    if (limit != null) {
      long leftSeconds = TimeUnit.NANOSECONDS.toSeconds(limit.endNanos - System.nanoTime());
      statement.setQueryTimeout((int) Math.max(1, leftSeconds + 1));
    }
  }

  /** Throws once the time is up. */
  static void check() {
    TimeLimit limit = CURRENT.get();
    if (limit != null && System.nanoTime() - limit.endNanos >= 0) {
      throw new ExceededException();
    }
  }

  @Override
  public void close() {
    CURRENT.remove();
  }
}
