package dev.tachline.gateway.otlp;

import java.util.Arrays;
import java.util.stream.Collectors;

/** OTLP JSON for tests, with single quotes for double ones. Every span holds a secret prompt. */
final class Spans {
  static final String TRACE = "5b8efff798038103d269b633813fc60c";
  static final String ENGINE =
      "gen_ai.latency.time_to_first_token=0.25 gen_ai.latency.e2e=1.25 gen_ai.latency.time_in_queue=0.05"
          + " gen_ai.latency.time_in_model_prefill=0.19 gen_ai.usage.prompt_tokens=900"
          + " gen_ai.usage.completion_tokens=11";
  static final String CHAT =
      "gen_ai.operation.name=chat gen_ai.request.model=llama gen_ai.usage.input_tokens=900"
          + " gen_ai.usage.output_tokens=11";

  private Spans() {}

  /** A span of two seconds. {@code fields} come last, so they replace the usual ones. */
  static String span(int id, String attributes, String... fields) {
    return "{'traceId':'%s','spanId':'%016x','startTimeUnixNano':'1772445600000000999','endTimeUnixNano':1772445602000000000,'attributes':%s%s}"
        .formatted(
            TRACE,
            id,
            attributes(attributes + " gen_ai.prompt=secret"),
            Arrays.stream(fields).map(field -> "," + field).collect(Collectors.joining()));
  }

  static String childOf(int id) {
    return "'parentSpanId':'%016x'".formatted(id);
  }

  /** The resource comes last, as it may. */
  static String export(String resource, String... spans) {
    return "{'resourceSpans':[{'scopeSpans':[{'spans':[%s]}],'resource':{'attributes':%s}}]}\n"
        .formatted(String.join(",", spans), attributes(resource))
        .replace('\'', '"');
  }

  private static String attributes(String pairs) {
    return Arrays.stream(pairs.split(" +"))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.split("=", 2))
        .map(pair -> "{'key':'%s','value':%s}".formatted(pair[0], value(pair[1])))
        .collect(Collectors.joining(",", "[", "]"));
  }

  private static String value(String text) {
    if (text.matches("-?\\d+")) {
      return "{'intValue':'" + text + "'}";
    }
    if (text.startsWith("[")) {
      return "{'arrayValue':{'values':[" + value(text.substring(1, text.length() - 1)) + "]}}";
    }
    return text.matches("-?\\d+\\.\\d+")
        ? "{'doubleValue':" + text + "}"
        : "{'stringValue':'" + text + "'}";
  }
}
