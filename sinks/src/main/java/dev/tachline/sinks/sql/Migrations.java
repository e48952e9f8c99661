package dev.tachline.sinks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Brings a store up to the format that this version writes.
 *
 * <p>Each part of the store has a folder of scripts, {@code 1.sql}, {@code 2.sql} and so on, that
 * serve both databases. Types are as in {@link Dialect#withTypes}. A statement with the line {@code
 * -- only duckdb} or {@code -- only postgresql} runs on that one. One with the line {@code -- for
 * NAME in A B} runs for each word, which takes the place of {@code {NAME}}.
 */
public final class Migrations {
  private static final Pattern END_OF_STATEMENT = Pattern.compile(";\\R");
  private static final Pattern ONLY = Pattern.compile("(?m)^-- only (duckdb|postgresql)$");
  private static final Pattern FOR_EACH = Pattern.compile("(?m)^-- for (\\w+) in ([\\w ]+)$");

  private Migrations() {}

  /**
   * Runs in a write transaction, so a crash leaves the old format whole, and of two processes that
   * start at once the second finds the work done.
   */
  public static void apply(Transaction transaction, String part) throws SQLException {
    transaction.update(
        "CREATE TABLE IF NOT EXISTS store_format (version INTEGER NOT NULL, part VARCHAR NOT NULL)");
    List<String> scripts = scripts(part);
    long stored = storedFormat(transaction, part, scripts.size());

    for (int version = (int) stored; version < scripts.size(); version++) {
      for (String statement : END_OF_STATEMENT.splitAsStream(scripts.get(version)).toList()) {
        run(transaction, statement);
      }
      transaction.update("INSERT INTO store_format VALUES (?, ?)", version + 1, part);
    }
  }

  /** Fails unless {@link #apply} would have nothing to do. */
  public static void requireCurrent(Transaction transaction, String part) throws SQLException {
    if (transaction.number(
            "SELECT count(*) FROM information_schema.tables WHERE table_name = 'store_format' AND table_schema = current_schema()")
        == 0) {
      throw new SQLException("Tachline has stored nothing there.");
    }
    int current = scripts(part).size();
    if (storedFormat(transaction, part, current) < current) {
      throw new SQLException("it is in an older format. Run tachline serve on it once.");
    }
  }

  private static long storedFormat(Transaction transaction, String part, int current)
      throws SQLException {
    long stored = transaction.number("SELECT max(version) FROM store_format WHERE part = ?", part);
    if (stored > current) {
      throw new SQLException(
          "it has format %d, and this Tachline reads up to %d. Upgrade Tachline, or choose another --data-dir or --db."
              .formatted(stored, current));
    }
    return stored;
  }

  private static void run(Transaction transaction, String statement) throws SQLException {
    Matcher only = ONLY.matcher(statement);
    if (statement.isBlank()
        || (only.find() && !only.group(1).equalsIgnoreCase(transaction.dialect().name()))) {
      return;
    }
    Matcher each = FOR_EACH.matcher(statement);
    if (!each.find()) {
      transaction.update(transaction.dialect().withTypes(statement));
      return;
    }
    String rest = statement.substring(0, each.start()) + statement.substring(each.end());
    for (String word : each.group(2).split(" ", -1)) {
      run(transaction, rest.replace("{" + each.group(1) + "}", word));
    }
  }

  private static List<String> scripts(String part) {
    List<String> scripts = new ArrayList<>();
    while (true) {
      String name = "/dev/tachline/sinks/%s/%s.sql".formatted(part, scripts.size() + 1);
      try (InputStream in = Migrations.class.getResourceAsStream(name)) {
        if (in == null) {
          return scripts;
        }
        scripts.add(new String(in.readAllBytes(), UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
