package dev.tachline.gateway.read.guidellm;

import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.gateway.read.imported.Fields;
import dev.tachline.gateway.read.imported.Retelling;
import dev.tachline.gateway.read.imported.Verdict;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request of a report. Each value has its present path first, and then that of version 0.3. */
final class GuidellmRequest {
  static final double SECOND_MICROS = 1e6;

  private static final String[] START = {"info.timings.request_start", "start_time"};
  private static final String[] FIRST = {"info.timings.first_token_iteration", "first_token_time"};
  private static final String[] END = {
    "info.timings.request_end", "end_time", "info.timings.resolve_end"
  };
  private static final String[] ERROR = {"info.error", "error"};

  /** These date a request that failed or was dropped before it was sent. */
  private static final String[] UNSENT = {"info.timings.resolve_start", "info.timings.queued"};

  private static final String[] OTHER = {
    "request_id", "request_args", "prompt_tokens", "output_tokens"
  };
  private static final Fields.Selection SELECTION =
      Fields.Selection.of(
          Stream.of(START, FIRST, END, ERROR, UNSENT, OTHER).flatMap(Arrays::stream).toList());

  private static final Pattern HTTP_CODE =
      Pattern.compile("(?:Client|Server) error \\\\?'(\\d{3}) ");

  /** Only the first member of the first body counts, so that no prompt can pass for a model. */
  private static final Pattern BODY =
      Pattern.compile("['\"]body['\"]: ?(?:\\{['\"]model['\"]: ?['\"]([^'\"]{1,256})['\"])?");

  private GuidellmRequest() {}

  /**
   * Reads the object that the parser is on, to its end even if it is refused.
   *
   * @param list the list that it is in: successful, errored or incomplete
   */
  @SuppressWarnings("NullAway") // On JDK 17 it misses nullable array parameters in other modules.
  static Event.Request read(JsonParser parser, String list, Map<String, String> labels)
      throws IOException {
    Fields fields = Fields.read(parser, SELECTION);
    Long start = time(fields, START);
    Long arrival = start != null || list.equals("successful") ? start : time(fields, UNSENT);
    if (arrival == null) {
      throw new InvalidEventException(START[0] + " is missing.");
    }
    Long ttft = since(start, fields, FIRST);
    Long e2e = since(start, fields, END);
    boolean noToken = ttft != null && ttft == 0;
    var tokens = StatedTokens.of(fields.count("prompt_tokens"), fields.count("output_tokens"));
    String own = fields.name("request_id");
    return new Event.Request(
        "guidellm-" + (own == null ? ttft + "-" + e2e : own) + "-" + arrival,
        arrival,
        noToken ? null : ttft,
        noToken ? null : e2e,
        null,
        null,
        new Attribution(model(fields), null, null, null, labels, null, null),
        verdict(fields, list).outcome(tokens, null));
  }

  private static Verdict verdict(Fields fields, String list) {
    if (!list.equals("errored")) {
      return list.equals("successful") ? Verdict.OK : Verdict.CANCELLED;
    }
    String error = fields.text(fields.firstOf(ERROR));
    Matcher code = HTTP_CODE.matcher(error == null ? "" : error);
    return Verdict.failure(code.find() ? code.group(1) : null, error);
  }

  private static String model(Fields fields) {
    Matcher body = BODY.matcher(String.valueOf(fields.text("request_args")));
    return body.find() && body.group(1) != null ? body.group(1) : Retelling.UNKNOWN_MODEL;
  }

  private static @Nullable Long since(@Nullable Long startMicros, Fields fields, String[] paths) {
    Long time = time(fields, paths);
    if (startMicros == null || time == null) {
      return null;
    }
    if (time < startMicros) {
      throw fields.fault(fields.firstOf(paths), "at or after the request's start");
    }
    return time - startMicros;
  }

  /** Version 0.3 writes -1 for a time that never came. */
  private static @Nullable Long time(Fields fields, String[] paths) {
    String path = fields.firstOf(paths);
    String text = fields.text(path);
    return "-1".equals(text) || "-1.0".equals(text) ? null : fields.micros(path, SECOND_MICROS);
  }
}
