package dev.tachline.app.export;

import dev.tachline.app.cli.CommandFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that select an export's rows, as a mixin. The route judges their values. */
final class ExportFilters {
  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "RFC 3339, or a date in UTC. Default: all time.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "TIME", description = "The end, which is not included.")
  private @Nullable String to;

  @Option(names = "--tenant", paramLabel = "NAME", description = "Only this tenant.")
  private @Nullable String tenant;

  @Option(names = "--model", paramLabel = "NAME", description = "Only this model.")
  private @Nullable String model;

  @Option(
      names = "--where",
      paramLabel = "NAME=VALUE",
      description = "Any other parameter of the API, as in status=error or labels.version=v2.")
  private List<String> where = List.of();

  @Option(
      names = "--step",
      paramLabel = "LENGTH",
      description = "The time in a row of series or usage, as in 10s, 1h or 1d.")
  private @Nullable String step;

  @Option(
      names = "--group-by",
      paramLabel = "KEYS",
      description = "What splits series, as for analyze. Default: model,tenant.")
  private @Nullable String groupBy;

  Map<String, String> query() {
    Map<String, String> query = new LinkedHashMap<>();
    for (String condition : where) {
      String[] parts = condition.split("=", 2);
      if (parts.length < 2) {
        throw new CommandFailure(
            CommandFailure.BAD_USAGE,
            "--where (\"" + condition + "\") is not NAME=VALUE, such as status=error.");
      }
      put(query, parts[0], parts[1]);
    }
    put(query, "from", time(from));
    put(query, "to", time(to));
    put(query, "tenant", tenant);
    put(query, "model", model);
    put(query, "step", step);
    put(query, "group_by", groupBy);
    return query;
  }

  /** To the API an empty value is none, so an unset shell variable would export every tenant. */
  private static void put(Map<String, String> query, String name, @Nullable String value) {
    if (value == null) {
      return;
    }
    if (value.isEmpty()) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE, name + " is empty. Give a value, or leave the option out.");
    }
    if (query.put(name, value) != null) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          name + " is given twice. Give it once, with any list as in status=error,lost.");
    }
  }

  private static @Nullable String time(@Nullable String text) {
    return text != null && text.matches("\\d{4}-\\d\\d-\\d\\d") ? text + "T00:00:00Z" : text;
  }
}
