package dev.tachline.sinks;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** All that differs from one SQL database to another. The rest of the store is standard SQL. */
interface Database extends AutoCloseable {

  /** Picks the database by its URL. A URL may hold a password, so no message repeats it. */
  static Database at(String jdbcUrl) {
    if (jdbcUrl.startsWith(DuckDbUrl.PREFIX)) {
      return new DuckDb(DuckDbUrl.parse(jdbcUrl));
    }
    String problem =
        jdbcUrl.matches("(?s)(jdbc:)?postgres(ql)?:.*")
            ? "PostgreSQL is not supported yet."
            : "The database URL is not supported.";
    throw new StoreException(
        problem + " Give a DuckDB file, as in jdbc:duckdb:data/tachline.duckdb.");
  }

  /** Where the data is, fit to show in a message. */
  String location();

  /** Script resources. The one at position n takes the stored format from n to n + 1. */
  List<String> migrations();

  /** A connection for one thread, whose results are streamed. The caller closes it. */
  Connection connect() throws SQLException;

  /** The fastest way to add rows inside the connection's transaction. */
  RowWriter append(Connection connection, String table) throws SQLException;

  /** Gives back space. Called now and then while nothing but the clock is being written. */
  void tidy(Connection connection) throws SQLException;

  /** Told of each failure, so that a later {@link #connect} can start afresh. */
  void failed(SQLException failure);

  @Override
  void close();
}
