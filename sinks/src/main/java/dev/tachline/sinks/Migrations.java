package dev.tachline.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** Brings a store up to the format that this version writes. */
final class Migrations {
  private static final Pattern END_OF_STATEMENT = Pattern.compile(";\\R");

  private Migrations() {}

  /** Runs inside the caller's transaction, so a crash leaves the old format whole. */
  static void apply(Connection connection, List<String> scripts, String location)
      throws SQLException {
    Sql.update(connection, "CREATE TABLE IF NOT EXISTS store_format (version INTEGER NOT NULL)");
    long stored = Sql.number(connection, "SELECT max(version) FROM store_format");
    if (stored > scripts.size()) {
      throw new StoreException(
          "The store at %s has format %d, and this Tachline reads up to %d. Upgrade Tachline, or choose another --data-dir or --db."
              .formatted(location, stored, scripts.size()));
    }
    for (int version = (int) stored; version < scripts.size(); version++) {
      for (String statement : END_OF_STATEMENT.splitAsStream(read(scripts.get(version))).toList()) {
        Sql.update(connection, statement);
      }
      Sql.update(connection, "INSERT INTO store_format VALUES (?)", version + 1);
    }
  }

  private static String read(String script) {
    try (InputStream in = requireNonNull(Migrations.class.getResourceAsStream(script), script)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
