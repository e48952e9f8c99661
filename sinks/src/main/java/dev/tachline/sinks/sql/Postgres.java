package dev.tachline.sinks.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** A PostgreSQL server, through a pool of connections. */
final class Postgres implements Database {
  private static final int MAX_CONNECTIONS = 12;
  private static final Duration CONNECTION_WAIT = Duration.ofSeconds(3);

  /** No connection, too few resources, or a server that is starting, stopping or a standby. */
  private static final Pattern OUTAGE = Pattern.compile("0800[01367]|53...|57P0[1235]|25006");

  /** A plan made while a table was small would scan it once it is large. */
  private static final String BEGIN =
      "SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off;";

  private static final String BEGIN_READ =
      "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;" + BEGIN;

  /** The server drops a writer that is paused or cut off, so that another can have the lock. */
  private static final String BEGIN_WRITE =
      "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
          + BEGIN
          + """
          SET LOCAL idle_in_transaction_session_timeout = %1$d;
          SET LOCAL lock_timeout = %2$d;
          SET LOCAL tcp_keepalives_idle = 30;
          SET LOCAL tcp_keepalives_interval = 10;
          SET LOCAL tcp_keepalives_count = 3;
          SET LOCAL tcp_user_timeout = 60000;
          SELECT pg_advisory_xact_lock(hashtext('tachline'), hashtext(current_schema()));
          SET LOCAL lock_timeout TO DEFAULT
          """;

  /** No timeout of the server's reaches a writer that is frozen halfway through sending rows. */
  private static final String DROP_FROZEN_WRITER =
      """
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)
      WHERE locktype = 'advisory' AND granted AND objsubid = 2 AND datname = current_database()
        AND classid = hashtext('tachline')::oid AND objid = hashtext(current_schema())::oid
        AND wait_event = 'ClientRead' AND state_change < now() - ? * INTERVAL '1 millisecond'
      """;

  private static final int CHECKS_PER_PATIENCE = 6;
  private static final String LOCK_NOT_AVAILABLE = "55P03";

  private final PostgresUrl url;
  private final long patienceMillis;
  private @Nullable HikariDataSource pool;

  Postgres(PostgresUrl url) {
    this(url, Duration.ofSeconds(30));
  }

  /** A writer that is silent for {@code patience} loses its turn, and its write. */
  Postgres(PostgresUrl url, Duration patience) {
    this.url = url;
    this.patienceMillis = patience.toMillis();
  }

  @Override
  public Dialect dialect() {
    return Dialect.POSTGRESQL;
  }

  @Override
  public String location() {
    return url.location();
  }

  @Override
  public @Nullable Path file() {
    return null;
  }

  @Override
  public Connection beginRead() throws SQLException {
    return begin(BEGIN_READ);
  }

  @Override
  public Connection beginWrite() throws SQLException {
    while (true) {
      try {
        return begin(BEGIN_WRITE.formatted(patienceMillis, patienceMillis / CHECKS_PER_PATIENCE));
      } catch (SQLException e) {
        if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
          throw e;
        }
      }
      try (Connection connection = beginRead()) {
        new Transaction(this, connection, 0).update(DROP_FROZEN_WRITER, patienceMillis);
      }
    }
  }

  @Override
  public RowWriter append(Connection connection, String table) throws SQLException {
    return new PostgresRowWriter(connection.unwrap(PGConnection.class).getCopyAPI(), table);
  }

  /** The server vacuums by itself. */
  @Override
  public void tidy() {}

  /** The pool drops broken connections by itself. */
  @Override
  public void failed(SQLException failure) {}

  @Override
  public boolean isOutage(SQLException failure) {
    return failure instanceof SQLTransientConnectionException
        || OUTAGE.matcher(String.valueOf(failure.getSQLState())).matches();
  }

  @Override
  public synchronized void close() {
    if (pool != null) {
      pool.close();
      pool = null;
    }
  }

  private Connection begin(String statements) throws SQLException {
    Connection connection;
    try {
      connection = pool().getConnection();
    } catch (SQLTransientConnectionException e) {
      // The pool says only that it timed out. Its cause says why.
      throw e.getCause() instanceof SQLException cause ? cause : e;
    }
    try (Statement statement = connection.createStatement()) {
      statement.execute(statements);
      return connection;
    } catch (SQLException e) {
      try (connection) {
        throw e;
      }
    }
  }

  private synchronized HikariDataSource pool() throws SQLException {
    if (pool == null) {
      requireUsable();
      HikariConfig settings = new HikariConfig();
      settings.setPoolName("tachline-store");
      settings.setDataSource(url.source());
      settings.setAutoCommit(false);
      settings.setMinimumIdle(1);
      settings.setMaximumPoolSize(MAX_CONNECTIONS);
      settings.setConnectionTimeout(CONNECTION_WAIT.toMillis());
      settings.setValidationTimeout(CONNECTION_WAIT.dividedBy(2).toMillis());
      settings.setInitializationFailTimeout(-1);
      pool = new HikariDataSource(settings);
    }
    return pool;
  }

  private void requireUsable() throws SQLException {
    try (Connection connection = url.source().getConnection();
        Statement statement = connection.createStatement();
        ResultSet server =
            statement.executeQuery("SELECT current_setting('server_encoding'), current_schema()")) {
      server.next();
      String encoding = server.getString(1);
      // In any other, the first name that it cannot spell would block the sink for good.
      if (!List.of("UTF8", "SQL_ASCII").contains(encoding)) {
        throw new SQLException(
            "its encoding is " + encoding + ". Create the database with ENCODING 'UTF8'.");
      }
      if (server.getString(2) == null) {
        throw new SQLException(
            "it has no schema to use. Create the one that currentSchema or search_path names.");
      }
    }
  }
}
