package dev.tachline.sinks.sql;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** DuckDB, inside this process. */
final class DuckDb implements Database {
  private static final Logger LOG = LoggerFactory.getLogger(DuckDb.class);

  private static final Pattern FATAL =
      Pattern.compile("FATAL Error|has been invalidated|Reopen the database");
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("Out of Memory|(failed to|could not) (allocate|pin)");
  private static final Pattern DISK_FULL =
      Pattern.compile("No space left on device|Disk quota exceeded|File too large");
  private static final int MAX_MEMORY_MEGABYTES = 8192;

  private final DuckDbUrl url;
  private int memoryMegabytes = 512;

  /** Holds the file open. Every other connection is a duplicate of it. */
  private @Nullable DuckDBConnection root;

  DuckDb(DuckDbUrl url) {
    this.url = url;
  }

  @Override
  public String location() {
    return url.file() == null ? "memory" : url.file().toString();
  }

  @Override
  public Dialect dialect() {
    return Dialect.DUCKDB;
  }

  @Override
  public @Nullable Path file() {
    return url.file();
  }

  @Override
  public Connection beginRead() throws SQLException {
    Connection connection = connect();
    connection.setAutoCommit(false);
    return connection;
  }

  /** No other process can have the file open. */
  @Override
  public Connection beginWrite() throws SQLException {
    return beginRead();
  }

  @Override
  public boolean isOutage(SQLException failure) {
    return DISK_FULL.matcher(String.valueOf(failure.getMessage())).find();
  }

  @Override
  public RowWriter append(Connection connection, String table) throws SQLException {
    // The driver begins a transaction only with its first statement, which an appender is not.
    new Transaction(this, connection, 0).number("SELECT 1");
    return new DuckDbRowWriter(
        connection
            .unwrap(DuckDBConnection.class)
            .createAppender(DuckDbFile.CATALOG, "main", table));
  }

  @Override
  public void tidy() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CHECKPOINT");
    } catch (SQLException e) {
      // A query in progress blocks it, and then it can wait for the next time.
      if (!String.valueOf(e.getMessage()).contains("Cannot CHECKPOINT")) {
        throw e;
      }
    }
  }

  /**
   * After a fatal error, such as a full disk, DuckDB refuses everything until it is reopened. It
   * also handles 2,048 rows at a time whatever their size, so a run of huge payloads or timelines
   * can need more than the usual memory, and would otherwise block the store for good.
   */
  @Override
  public synchronized void failed(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    if (OUT_OF_MEMORY.matcher(message).find()
        && memoryMegabytes < MAX_MEMORY_MEGABYTES
        && !url.options().containsKey("memory_limit")) {
      memoryMegabytes *= 2;
      LOG.warn(
          "The store needs more memory for very large rows. Its limit is now {} MB.",
          memoryMegabytes);
      close();
    } else if (FATAL.matcher(message).find()) {
      close();
    }
  }

  @Override
  public synchronized void close() {
    try {
      if (root != null) {
        root.close();
      }
    } catch (SQLException e) {
      LOG.warn("Could not close the store at {}: {}", location(), e.getMessage());
    } finally {
      root = null;
    }
  }

  private synchronized Connection connect() throws SQLException {
    if (root == null) {
      root = DuckDbFile.open(url.file(), settings());
    }
    return DuckDbFile.duplicate(root);
  }

  private Properties settings() {
    Properties settings = new Properties();
    // Nothing is ever downloaded.
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    // By default DuckDB takes 80% of the memory and every core, which it shares here with a JVM.
    settings.setProperty("memory_limit", memoryMegabytes + "MB");
    settings.setProperty("threads", "2");
    // Each checkpoint leaves a small row group that a later one writes again, so few are cheaper.
    settings.setProperty("checkpoint_threshold", "64MB");
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    settings.putAll(url.options());
    return settings;
  }
}
