package dev.tachline.app.export;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.cli.ServerClient;
import dev.tachline.app.cli.ServerOptions;
import dev.tachline.app.cli.StandardOutput;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.policy.Policy;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes stored data to a file. With a server or without, the same route makes the bytes. */
@Command(name = "export", description = "Write stored requests, series or usage as CSV or Parquet.")
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class ExportCommand implements Callable<Integer> {
  private static final List<String> TABLES = List.of("requests", "series", "windows", "usage");

  /** Taken as files, these would let escapes reach a terminal, and replace what >> appends to. */
  private static final List<String> STANDARD_OUTPUT = List.of("-", "/dev/stdout", "/dev/fd/1");

  @Spec private CommandSpec spec;
  @Mixin private ServerOptions server;
  @Mixin private ExportFilters filters;
  @Mixin private ConfigOption config;

  @Parameters(
      arity = "0..1",
      paramLabel = "TABLE",
      description = "requests (the default), series, windows (series at the finest step) or usage.")
  private String table = "requests";

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description = "Write here instead of to standard output.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "csv|parquet|focus",
      description =
          "Default: parquet if FILE ends in .parquet, and otherwise csv. focus is FOCUS 1.2 CSV, for usage.")
  private @Nullable String format;

  @Option(
      names = "--db",
      paramLabel = "JDBC_URL",
      description = "Read this database instead of --url. A DuckDB file must not be in use.")
  private @Nullable String db;

  @Override
  public Integer call() {
    require(
        TABLES.contains(table),
        "Unknown table " + table + ". Use " + String.join(", ", TABLES) + ".");
    require(db == null || !server.given(), "Give either --url or --db.");
    Policy policy = config.load().policy();
    Map<String, String> query = filters.query();
    query.put("format", format());
    boolean windows = table.equals("windows");
    if (windows) {
      query.putIfAbsent("step", "1s");
    }
    String path = ExportRoutes.PATH + (windows ? "series" : table);
    try {
      if (db == null) {
        download(ServerClient.target(path, query));
      } else {
        readDatabase(db, policy, path, query);
      }
    } catch (IOException e) {
      String why = e instanceof AccessDeniedException ? "permission denied." : e.getMessage();
      throw new CommandFailure(
          CommandFailure.FAILED,
          "Could not finish the export" + (file == null ? "" : " to " + file) + ": " + why,
          e);
    }
    return 0;
  }

  private void download(String target) throws IOException {
    try (InputStream body = server.client().open(target)) {
      save(body::transferTo);
    }
  }

  private void readDatabase(String url, Policy policy, String path, Map<String, String> query)
      throws IOException {
    try {
      Store.checkUrl(url);
      try (Store store = Store.openExisting(url)) {
        for (Endpoint route : ExportRoutes.endpoints(store, policy)) {
          if (route.path().equals(path)) {
            save(route.answer(List.copyOf(query.entrySet())).body());
          }
        }
      }
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, String.valueOf(e.getMessage()), e);
    } catch (StoreException e) {
      String message =
          String.valueOf(e.getMessage())
              .replaceFirst("Stop that process.*", "Stop that server, or export through --url.");
      throw new CommandFailure(CommandFailure.FAILED, message, e);
    }
  }

  private void save(Reply.Body body) throws IOException {
    if (file != null && !STANDARD_OUTPUT.contains(file.toString())) {
      WholeFile.write(file, body);
      spec.commandLine().getErr().println("Wrote " + file + ".");
      return;
    }
    try (OutputStream out =
        format().equals(ExportRoutes.PARQUET)
            ? StandardOutput.forBytes("Parquet")
            : StandardOutput.forText()) {
      body.writeTo(out);
    }
  }

  private String format() {
    if (format != null) {
      return format.toLowerCase(Locale.ROOT);
    }
    boolean parquet = String.valueOf(file).toLowerCase(Locale.ROOT).endsWith(".parquet");
    return parquet ? ExportRoutes.PARQUET : ExportRoutes.CSV;
  }

  private void require(boolean holds, String message) {
    if (!holds) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }
}
