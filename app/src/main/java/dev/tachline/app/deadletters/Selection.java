package dev.tachline.app.deadletters;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick dead letters, as a mixin. */
final class Selection {
  @Option(
      names = "--fault",
      paramLabel = "KIND",
      description = "Any of malformed, invalid, too_large, future, too_late, expired and cut.")
  private @Nullable String fault;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "Only reasons that hold this text.")
  private @Nullable String reason;

  @Option(names = "--request-id", paramLabel = "ID", description = "Only events of this request.")
  private @Nullable String requestId;

  @Option(names = "--from", paramLabel = "TIME", description = "Received then or later (RFC 3339).")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "TIME", description = "Received before then.")
  private @Nullable String to;

  /** As the routes' parameters, to which more may be added. */
  Map<String, @Nullable Object> query() {
    Map<String, @Nullable Object> query = new LinkedHashMap<>();
    query.put("fault", fault);
    query.put("reason", reason);
    query.put("request_id", requestId);
    query.put("from", from);
    query.put("to", to);
    return query;
  }
}
