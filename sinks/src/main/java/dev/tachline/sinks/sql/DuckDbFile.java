package dev.tachline.sinks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Opens the store's file by attaching it, the only way to choose the size of its row groups. */
final class DuckDbFile {
  static final String CATALOG = "tachline";

  /**
   * A checkpoint merges row groups whole, and in memory. With the usual 122,880 rows, one group of
   * sketches is half a gigabyte.
   */
  private static final int ROW_GROUP_ROWS = 16_384;

  private DuckDbFile() {}

  /** The connection holds the file open. Null stands for a database in memory. */
  static DuckDBConnection open(@Nullable Path file, Properties settings) throws SQLException {
    String instance = "";
    if (file != null) {
      prepare(file);
      // Stores of one file in one process must share an instance, which goes by this name.
      instance = UUID.nameUUIDFromBytes(file.normalize().toString().getBytes(UTF_8)).toString();
      settings.setProperty("temp_directory", file + ".tmp");
    }
    DuckDBConnection connection =
        DuckDBConnection.newConnection(
            DuckDbUrl.PREFIX + ":memory:" + instance, false, null, settings);
    try {
      attach(connection, file == null ? ":memory:" : file.toString());
      return connection;
    } catch (SQLException e) {
      try (connection) {
        throw explained(e);
      }
    }
  }

  /** Another connection, in which names mean the store's tables. */
  static Connection duplicate(DuckDBConnection root) throws SQLException {
    Connection connection = root.duplicate();
    try (Statement statement = connection.createStatement()) {
      statement.execute("USE " + CATALOG);
      return connection;
    } catch (SQLException e) {
      try (connection) {
        throw e;
      }
    }
  }

  private static void attach(Connection connection, String path) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // Without the type, a CSV, JSON or Parquet file would open as a view of it.
      statement.execute(
          "ATTACH IF NOT EXISTS '%s' AS %s (TYPE duckdb, ROW_GROUP_SIZE %s, STORAGE_VERSION 'v1.5.0')"
              .formatted(path.replace("'", "''"), CATALOG, ROW_GROUP_ROWS));
    }
  }

  private static SQLException explained(SQLException failure) {
    return String.valueOf(failure.getMessage()).contains("Conflicting lock")
        ? new SQLException(
            "another process has it open, and DuckDB allows only one. Stop that process, choose another --data-dir, or share a PostgreSQL database through --db.",
            failure)
        : failure;
  }

  private static void prepare(Path file) throws SQLException {
    if (file.toString().contains(";")) {
      throw new SQLException(
          "DuckDB would cut the path at its semicolon. Choose a path with none.");
    }
    Path folder = file.getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new SQLException("it is a folder. Name a file in it.");
    }
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw new SQLException("its folder cannot be created. Choose a path that can be written.", e);
    }
  }
}
