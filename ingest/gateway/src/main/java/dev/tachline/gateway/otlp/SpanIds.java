package dev.tachline.gateway.otlp;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.StatedTokens;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Names the request that a span describes, so that every copy of it has the same id. */
final class SpanIds {
  private static final Pattern TRACE_ID = Pattern.compile("(?!0+$)[0-9a-f]{32}");
  private static final Pattern SPAN_ID = Pattern.compile("(?!0+$)[0-9a-f]{16}");

  /** Ollama's ids, such as chatcmpl-123, are too short to tell generations apart. */
  private static final int MIN_UNIQUE_CHARACTERS = 20;

  /** vLLM's span numbers the prompts of a completion, and its reply does not. */
  private static final Pattern FIRST_PROMPT = Pattern.compile("^(cmpl-.*)-0$");

  private SpanIds() {}

  /**
   * A caller's span and the server's come in separate exports, and only the server's id for the
   * reply links them. A caller can choose that id and repeat it, so the counts must agree too.
   */
  static String requestId(Span span, StatedTokens tokens) {
    require("traceId", span.traceId, TRACE_ID, 32);
    require("spanId", span.spanId, SPAN_ID, 16);
    String generation = span.find(Attributes.GENERATION_ID);
    boolean hasNoTracedCaller = span.parentSpanId.isEmpty() && !SpanKinds.isClient(span);
    if (hasNoTracedCaller
        || generation == null
        || generation.length() < MIN_UNIQUE_CHARACTERS
        || tokens.output() == null) {
      return span.traceId + "-" + span.spanId;
    }
    String shared =
        FIRST_PROMPT.matcher(generation).replaceFirst("$1")
            + " "
            + tokens.input()
            + " "
            + tokens.output();
    return span.traceId
        + "-"
        + HexFormat.of().toHexDigits(Hashing.xxh3_64().hashCharsToLong(shared));
  }

  private static void require(String field, String id, Pattern form, int digits) {
    if (!form.matcher(id).matches()) {
      throw new InvalidEventException(
          "%s (\"%s\") is not %s hex digits, or is all zeros.".formatted(field, id, digits));
    }
  }
}
