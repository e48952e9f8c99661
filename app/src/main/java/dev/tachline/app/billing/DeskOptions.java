package dev.tachline.app.billing;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.cli.ServerOptions;
import dev.tachline.core.billing.Terms;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoreException;
import dev.tachline.sinks.billing.Books;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where the books are, as a mixin. */
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
final class DeskOptions {
  private static final String DUCKDB = "jdbc:duckdb:";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Mixin private ServerOptions server;
  @Mixin private ConfigOption config;

  @Option(names = "--db", paramLabel = "JDBC_URL", description = "Work straight on this database.")
  private @Nullable String db;

  @Option(
      names = "--data-dir",
      paramLabel = "FOLDER",
      description = "Work straight on the folder of a Tachline that is not running.")
  private @Nullable Path dataDir;

  @Option(
      names = "--reprice",
      description = "Put the prices of --config in force in that database or folder.")
  private boolean reprice;

  /** {@code writes} says that the command changes the books, and so cannot be a preview. */
  Desk open(boolean writes) {
    if (Stream.of(server.given(), db != null, dataDir != null).filter(given -> given).count() > 1) {
      throw new ParameterException(
          spec.commandLine(), "Give only one of --url, --db and --data-dir.");
    }
    Terms configured = Billing.terms(config.load());
    String url = dataDir == null ? db : DUCKDB + dataDir.resolve("tachline.duckdb");
    if (url == null) {
      Arguments.forbid(spec, "without --db or --data-dir", "--reprice");
      if (!configured.equals(Terms.DEFAULT)) {
        say("The server bills by its own configuration, not by --config.");
      }
      return new Desk.Remote(server.client());
    }
    Store store = openStore(url);
    try {
      // A preview holds up every sink, and only a DuckDB file is sure to have none.
      return new Desk.Local(
          store, settle(new Books(store), configured, !writes && url.startsWith(DUCKDB)));
    } catch (RuntimeException e) {
      store.close();
      throw e instanceof StoreException ? failed(e, "") : e;
    }
  }

  /** Tells the user something, on standard error. */
  void say(String text) {
    spec.commandLine().getErr().println(Plain.line(text));
  }

  private Store openStore(String url) {
    try {
      Store.checkUrl(url);
      return Store.openExisting(url);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), "--db: " + e.getMessage(), e);
    } catch (StoreException e) {
      // A file that is missing or in another format has no cause.
      throw failed(
          e,
          url.startsWith(DUCKDB) && e.getCause() != null
              ? "\nWhile tachline serve has the file, use --url."
              : "");
    }
  }

  private Books settle(Books books, Terms configured, boolean mayPreview) {
    Terms stored = books.terms();
    if (!configured.after(stored).equals(stored)) {
      if (!reprice && !mayPreview) {
        throw new CommandFailure(
            CommandFailure.FAILED,
            "The prices or billing settings in --config are not those in force. Leave --config out, or pass --reprice to put them in force.");
      }
      if (!reprice) {
        say(
            "This is a preview by the prices and billing settings of --config, which are not those in force. Nothing is changed unless you pass --reprice.");
        return books.supposing(configured);
      }
      say(
          "The prices and billing settings of --config are now in force"
              + books.adopt(configured).map(change -> " (" + change + ").").orElse("."));
    }
    long changed = books.reprice();
    if (changed > 0) {
      say("Re-priced " + Words.requests(changed) + ".");
    }
    return books;
  }

  private static CommandFailure failed(RuntimeException cause, String advice) {
    return new CommandFailure(CommandFailure.FAILED, cause.getMessage() + advice, cause);
  }
}
