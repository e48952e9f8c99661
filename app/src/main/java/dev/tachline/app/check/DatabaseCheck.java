package dev.tachline.app.check;

import dev.tachline.app.serve.DataFolder;
import dev.tachline.app.serve.Plan;
import dev.tachline.core.billing.Terms;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoreException;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.sql.Database;
import dev.tachline.sinks.sql.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;

/** Whether the store could be opened and written, and what a start would do to its prices. */
final class DatabaseCheck {
  private static final String STANDING =
      """
      SELECT pg_is_in_recovery(), has_schema_privilege(current_schema(), 'CREATE'),
        to_regclass(quote_ident(current_schema()) || '.store_format') IS NOT NULL
      """;
  private static final int MAGIC_OFFSET = 8;
  private static final String MAGIC = "DUCK";

  private DatabaseCheck() {}

  static void run(Plan plan, Consumer<Finding> report) {
    if (plan.db() == null) {
      report.accept(duckDb(plan.dataDir().resolve(DataFolder.DATABASE)));
      return;
    }
    try (Database database = Database.at(plan.db())) {
      if (database.dialect() != Dialect.POSTGRESQL) {
        Path file = database.file();
        report.accept(
            file == null
                ? Finding.warning("It is in memory, so all is lost at a stop. Name a file in --db.")
                : duckDb(file));
      } else if (holdsAStore(database, report)) {
        stored(plan, plan.db(), report);
      }
    }
  }

  /** It is not opened: that would write to it, and fail beside a running server. */
  private static Finding duckDb(Path file) {
    Path nearest = file.toAbsolutePath();
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    if (!Files.isWritable(nearest) || Files.isDirectory(nearest) == Files.exists(file)) {
      return Finding.failed(
          "%s cannot be written as a file. Check the permissions of %s, or choose another path."
              .formatted(file, nearest));
    }
    if (!Files.exists(file)) {
      return Finding.ok("A start creates " + file + ".");
    }
    try (InputStream in = Files.newInputStream(file)) {
      String head =
          new String(in.readNBytes(MAGIC_OFFSET + MAGIC.length()), StandardCharsets.ISO_8859_1);
      return head.startsWith(MAGIC, MAGIC_OFFSET)
          ? Finding.ok(file + " is a DuckDB file that can be written.")
          : Finding.failed(file + " is not a DuckDB file. Move it away, or choose another path.");
    } catch (IOException e) {
      return Finding.failed(file + " cannot be read. Check its permissions.");
    }
  }

  private static boolean holdsAStore(Database database, Consumer<Finding> report) {
    String where = database.location();
    try (Connection connection = database.beginRead();
        Statement statement = connection.createStatement();
        ResultSet standing = statement.executeQuery(STANDING)) {
      standing.next();
      boolean holds = standing.getBoolean(3);
      if (standing.getBoolean(1)) {
        report.accept(
            Finding.failed(
                where + " is a standby, which takes no writes. Name the primary in --db."));
      } else if (!standing.getBoolean(2)) {
        report.accept(
            Finding.failed(
                "This user may not create tables at "
                    + where
                    + ". Grant it CREATE on the schema."));
      } else {
        report.accept(
            Finding.ok(
                where
                    + " answers"
                    + (holds
                        ? ", and holds Tachline's tables."
                        : ". A start creates the tables.")));
      }
      return holds;
    } catch (SQLException e) {
      String cause =
          String.valueOf(e.getMessage())
              .lines()
              .findFirst()
              .orElse("")
              .replaceFirst("(?<!\\.)$", ".");
      report.accept(
          Finding.failed(
              "Cannot use " + where + ": " + cause + remedy(String.valueOf(e.getSQLState()))));
      return false;
    }
  }

  private static String remedy(String state) {
    if (state.startsWith("28") || state.equals("08004")) {
      return " Check the user and password in --db, or PGPASSWORD, and the server's pg_hba.conf.";
    }
    if (state.equals("3D000")) {
      return " Create it, with ENCODING 'UTF8'.";
    }
    return state.startsWith("08") ? " Check --db, and that the server runs." : "";
  }

  private static void stored(Plan plan, String url, Consumer<Finding> report) {
    try (Store store = Store.openExisting(url)) {
      Terms stored = new Books(store).terms();
      Terms configured = Terms.of(plan.configuration().policy(), plan.configuration().billing());
      if (!stored.rules().isEmpty() && !configured.after(stored).pricesLike(stored)) {
        report.accept(
            Finding.warning(
                "It holds other prices. Once the sinks role has this file, all usage that is not invoiced is priced again. To change a price only from some day on, add a rule with from."));
      }
    } catch (StoreException e) {
      String message = String.valueOf(e.getMessage());
      report.accept(
          message.contains("older format") ? Finding.warning(message) : Finding.failed(message));
    }
  }
}
