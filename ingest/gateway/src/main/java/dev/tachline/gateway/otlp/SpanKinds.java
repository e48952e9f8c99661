package dev.tachline.gateway.otlp;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the spans that describe one generation from the rest of a trace. */
final class SpanKinds {
  /**
   * Agents and workflows report the usage of the calls inside them, and would bill it again. So an
   * operation that is not listed here is no generation.
   */
  private static final Pattern GENERATING =
      Pattern.compile(
          "(?i)a?(chat|(chat[._]|text_)?completions?|generate(_content)?|responses?|messages)");

  private static final Pattern MARK = Pattern.compile("(?:^|,)[ \\t]*tachline=([^,]*[^, \\t])");

  private SpanKinds() {}

  static boolean isGeneration(Span span) {
    String operation =
        span.attributes.getOrDefault(
            Attributes.OPERATION, span.attributes.get(Attributes.OLD_OPERATION));
    if (operation != null) {
      return GENERATING.matcher(operation).matches();
    }
    if (isEngine(span)) {
      return true;
    }
    boolean failedCall =
        span.statusCode == Span.STATUS_ERROR && span.attributes.containsKey("gen_ai.request.model");
    return (span.hasAny(Attributes.OUTPUT) || failedCall) && !span.hasAny(Attributes.AGENT);
  }

  /** Whether vLLM or SGLang wrote it. */
  static boolean isEngine(Span span) {
    return span.hasAny(Attributes.ENGINE)
        || (span.name.equals("llm_request") && span.hasAny(Attributes.INPUT));
  }

  /** Whether it was written by the caller of a model, and not by its server. */
  static boolean isClient(Span span) {
    return span.kind != Span.SERVER && !isEngine(span);
  }

  /** Whether a span only reports again what one inside it does, as a framework's or a caller's. */
  static boolean repeats(Span outer, Span inner) {
    String output = outer.find(Attributes.OUTPUT);
    return !isEngine(outer)
        && (isEngine(inner) || output == null || output.equals(inner.find(Attributes.OUTPUT)));
  }

  /** The id of the proxy's request that this span is part of; null if it passed no proxy. */
  static @Nullable String proxyRequestId(Span span) {
    Matcher mark = MARK.matcher(span.traceState);
    return mark.find() ? mark.group(1) : null;
  }
}
