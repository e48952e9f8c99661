package dev.tachline.gateway.otlp;

import dev.tachline.core.event.Limits;
import dev.tachline.core.policy.SpanRules;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The attributes that are read, each under every name that it goes by, the preferred one first. All
 * others are dropped as they are decoded.
 */
final class Attributes {
  static final String OPERATION = "gen_ai.operation.name";
  static final String OLD_OPERATION = "llm.request.type";
  static final String SERVICE = "service.name";
  static final String ERROR_TYPE = "error.type";
  static final String FINISH_REASONS = "gen_ai.response.finish_reasons";
  static final String E2E = "gen_ai.latency.e2e";
  static final String QUEUE = "gen_ai.latency.time_in_queue";
  static final String PREFILL = "gen_ai.latency.time_in_model_prefill";
  static final String ENGINE_TTFT = "gen_ai.latency.time_to_first_token";
  static final String LABEL_PREFIX = "tachline.labels.";

  static final List<String> ENGINE = List.of(E2E, QUEUE, PREFILL, ENGINE_TTFT);
  static final List<String> TTFT =
      List.of(
          ENGINE_TTFT, "gen_ai.response.time_to_first_chunk", "gen_ai.server.time_to_first_token");
  static final List<String> INPUT = usage("input_tokens", "prompt_tokens");
  static final List<String> OUTPUT = usage("output_tokens", "completion_tokens");
  static final List<String> CACHED =
      usage("cache_read.input_tokens", "cache_read_input_tokens", "cached_tokens");
  static final List<String> CACHE_WRITE =
      usage(
          "cache_creation.input_tokens", "cache_creation_input_tokens", "cache_write.input_tokens");
  static final List<String> REASONING = usage("reasoning.output_tokens", "reasoning_tokens");
  static final List<String> GENERATION_ID = List.of("gen_ai.response.id", "gen_ai.request.id");
  static final List<String> HTTP_STATUS = List.of("http.response.status_code", "http.status_code");
  static final List<String> AGENT =
      List.of("gen_ai.agent.name", "gen_ai.agent.id", "gen_ai.tool.name");

  /** A failure has no response, so the requested name keeps it in one series with the successes. */
  static final List<String> MODEL =
      List.of(
          "tachline.model",
          "gen_ai.request.model",
          "gen_ai.response.model",
          "model",
          "model.name",
          "model_name");

  static final List<String> TENANT =
      List.of("tachline.tenant", "tenant", "tenant.id", "tenant_id", "tenant.name");
  static final List<String> USE_CASE = List.of("tachline.use_case", "use_case");
  static final List<String> NODE =
      List.of("tachline.node", "node", "k8s.pod.name", "host.name", "service.instance.id");

  /** A caller's own host did not serve the request. */
  static final List<String> CALLED_NODE = List.of("tachline.node", "node", "server.address");

  private static final Set<String> KNOWN =
      Stream.of(
              List.of(OPERATION, OLD_OPERATION, SERVICE, ERROR_TYPE, FINISH_REASONS),
              ENGINE,
              TTFT,
              INPUT,
              OUTPUT,
              CACHED,
              CACHE_WRITE,
              REASONING,
              GENERATION_ID,
              HTTP_STATUS,
              AGENT,
              MODEL,
              TENANT,
              USE_CASE,
              NODE,
              CALLED_NODE)
          .flatMap(List::stream)
          .collect(Collectors.toUnmodifiableSet());

  /** Both are past what an event may hold, so that its own checks name the fault. */
  private static final int MAX_CHARACTERS = Limits.MAX_TEXT_BYTES + 44;

  private static final int MAX_ENTRIES = 128;

  private final Set<String> configured;

  Attributes(SpanRules rules) {
    this.configured = Set.copyOf(rules.attributes().values());
  }

  boolean isRead(String key) {
    return KNOWN.contains(key) || configured.contains(key) || key.startsWith(LABEL_PREFIX);
  }

  void keep(String key, @Nullable String value, Map<String, String> into) {
    if (value != null && !value.isBlank() && isRead(key) && into.size() < MAX_ENTRIES) {
      into.put(cut(key), cut(value));
    }
  }

  static String cut(String text) {
    return text.length() > MAX_CHARACTERS ? text.substring(0, MAX_CHARACTERS) : text;
  }

  private static List<String> usage(String... names) {
    return Arrays.stream(names).map(name -> "gen_ai.usage." + name).toList();
  }
}
