package dev.tachline.sinks.sql;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** All that differs from one SQL database to another. The rest of the store is standard SQL. */
public interface Database extends AutoCloseable {

  /**
   * Picks the database by its URL, without connecting.
   *
   * @throws IllegalArgumentException with a message that leaves out the URL, for its password
   */
  static Database at(String jdbcUrl) {
    if (jdbcUrl.startsWith(DuckDbUrl.PREFIX)) {
      return new DuckDb(DuckDbUrl.parse(jdbcUrl));
    }
    if (jdbcUrl.matches("(?s)(jdbc:)?postgres(ql)?:.*")) {
      return new Postgres(PostgresUrl.parse(jdbcUrl, System.getenv("PGPASSWORD")));
    }
    throw new IllegalArgumentException(
        "The database URL is not supported. Give jdbc:postgresql://HOST:PORT/DATABASE or jdbc:duckdb:FILE.");
  }

  Dialect dialect();

  /** Where the data is, fit to show in a message. */
  String location();

  /** The file that holds the data; null for a server, or in memory. */
  @Nullable Path file();

  /** A connection on which every query sees one snapshot. The caller closes it. */
  Connection beginRead() throws SQLException;

  /**
   * A connection in a transaction, once no other process is in one from this method. Closing it
   * rolls back what was not committed.
   */
  Connection beginWrite() throws SQLException;

  /** The fastest way to add rows inside the connection's transaction. */
  RowWriter append(Connection connection, String table) throws SQLException;

  /** Gives back space. Called now and then while nothing is being written. */
  void tidy() throws SQLException;

  /** Told of each failure, so that a later transaction can start afresh. */
  void failed(SQLException failure);

  /** Whether waiting may cure this failure to open the database. */
  boolean isOutage(SQLException failure);

  @Override
  void close();
}
