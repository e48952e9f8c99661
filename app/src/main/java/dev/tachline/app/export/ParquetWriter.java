package dev.tachline.app.export;

import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Writes Parquet by way of a scratch DuckDB file, so memory does not grow with the rows. */
final class ParquetWriter<T> {
  private final Sheet<T> sheet;
  private final List<MoneyWidth> widths;

  ParquetWriter(Sheet<T> sheet) {
    this.sheet = sheet;
    widths = sheet.columns().stream().map(column -> new MoneyWidth()).toList();
  }

  void writeTo(OutputStream out) throws IOException {
    Path folder = Files.createTempDirectory("tachline-export");
    try {
      Path file = folder.resolve("rows.parquet");
      write(folder.resolve("rows.duckdb"), file, out);
      Files.copy(file, out);
    } catch (SQLException e) {
      throw new IOException("Cannot make a Parquet file in " + folder + ": " + e.getMessage(), e);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      }
    }
  }

  private void write(Path scratch, Path file, Flushable caller) throws IOException, SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("memory_limit", "512MB");
    settings.setProperty("threads", "1");
    try (DuckDBConnection connection =
            DuckDBConnection.newConnection("jdbc:duckdb:" + scratch, false, null, settings);
        Statement statement = connection.createStatement()) {
      statement.execute(create());
      try (DuckDBAppender appender = connection.createAppender("sheet")) {
        sheet
            .rows()
            .forEach(
                row -> {
                  append(appender, row);
                  keepWaiting(caller);
                });
      }
      statement.execute(
          "COPY (%s) TO '%s' (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 50000)"
              .formatted(select(), file.toString().replace("'", "''")));
    }
  }

  /**
   * No byte can be sent before the file is whole, and a server drops a connection that seems idle.
   */
  private static void keepWaiting(Flushable caller) {
    try {
      caller.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String create() {
    StringJoiner sql = new StringJoiner(", ", "CREATE TABLE sheet (", ")");
    for (int i = 0; i < widths.size(); i++) {
      String type =
          switch (sheet.columns().get(i).type()) {
            case TEXT, MONEY -> "VARCHAR";
            case WHOLE -> "BIGINT";
            case FRACTION -> "DOUBLE";
            case FLAG -> "BOOLEAN";
            case TIME -> "TIMESTAMPTZ";
          };
      sql.add("c" + i + " " + type);
    }
    return sql.toString();
  }

  private String select() {
    StringJoiner sql = new StringJoiner(", ", "SELECT ", " FROM sheet");
    for (int i = 0; i < widths.size(); i++) {
      Column<T> column = sheet.columns().get(i);
      String cast = column.type() == Column.Type.MONEY ? "::" + widths.get(i).sqlType() : "";
      sql.add("c" + i + cast + " AS \"" + column.name().replace("\"", "\"\"") + "\"");
    }
    return sql.toString();
  }

  private void append(DuckDBAppender appender, T row) {
    try {
      appender.beginRow();
      for (int i = 0; i < widths.size(); i++) {
        append(appender, i, sheet.columns().get(i).value().apply(row));
      }
      appender.endRow();
    } catch (SQLException e) {
      throw new UncheckedIOException(new IOException("Cannot write a scratch file: " + e, e));
    }
  }

  private DuckDBAppender append(DuckDBAppender appender, int column, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      return appender.appendNull();
    }
    return switch (sheet.columns().get(column).type()) {
      case TEXT -> appender.append(value.toString());
      case WHOLE -> appender.append(((Number) value).longValue());
      case FRACTION -> appender.append(((Number) value).doubleValue());
      case FLAG -> appender.append((Boolean) value);
      case TIME -> appender.append(((Instant) value).atOffset(ZoneOffset.UTC));
      case MONEY -> appender.append(widths.get(column).fit((BigDecimal) value));
    };
  }
}
