package dev.tachline.gateway.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Limits;
import dev.tachline.core.policy.SpanRules;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.imported.Retelling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out whose request a span describes, and where it ran. */
final class SpanNames {
  private final ReadOptions options;
  private final SpanRules rules;

  SpanNames(ReadOptions options) {
    this.options = options;
    this.rules = options.spans();
  }

  /**
   * Attributes win over the command's options, and those over the configured services.
   *
   * @param spans the span, and then any that describe the same generation from further out
   */
  Attribution of(List<Span> spans) {
    Span span = spans.get(0);
    String service = span.resource.get(Attributes.SERVICE);
    Attribution configured = rules.namesFor(service);
    List<String> nodeKeys = SpanKinds.isClient(span) ? Attributes.CALLED_NODE : Attributes.NODE;
    return new Attribution(
        first(
            stated(spans, "model", Attributes.MODEL),
            options.model(),
            configured.model(),
            Retelling.UNKNOWN_MODEL),
        first(stated(spans, "tenant", Attributes.TENANT), options.tenant(), configured.tenant()),
        first(stated(List.of(span), "node", nodeKeys), configured.node()),
        first(stated(spans, "use_case", Attributes.USE_CASE), configured.useCase()),
        labels(span, service),
        callersId(span),
        span.traceId);
  }

  /**
   * A caller may choose this id, and must not get a request rejected, and so free, by its length.
   */
  private static @Nullable String callersId(Span span) {
    String id = span.find(Attributes.GENERATION_ID);
    return id == null || id.getBytes(UTF_8).length > Limits.MAX_TEXT_BYTES ? null : id;
  }

  private @Nullable String stated(List<Span> spans, String name, List<String> usualKeys) {
    String chosenKey = rules.attributes().get(name);
    return Stream.of(chosenKey == null ? List.<String>of() : List.of(chosenKey), usualKeys)
        .flatMap(keys -> spans.stream().map(span -> span.find(keys)))
        .filter(value -> value != null)
        .findFirst()
        .orElse(null);
  }

  private Map<String, String> labels(Span span, @Nullable String service) {
    Map<String, String> labels = new HashMap<>();
    for (Map<String, String> held : List.of(span.resource, span.attributes)) {
      held.forEach((key, value) -> label(key, Attributes.LABEL_PREFIX, value, labels));
    }
    rules
        .attributes()
        .forEach((name, key) -> label(name, GroupBy.LABEL_PREFIX, span.find(List.of(key)), labels));
    if (service != null && labels.size() < Limits.MAX_LABELS) {
      labels.putIfAbsent("service", service);
    }
    return labels;
  }

  private static void label(
      String key, String prefix, @Nullable String value, Map<String, String> labels) {
    if (value != null && key.startsWith(prefix)) {
      labels.put(key.substring(prefix.length()), value);
    }
  }

  private static @Nullable String first(@Nullable String... choices) {
    return Arrays.stream(choices).filter(choice -> choice != null).findFirst().orElse(null);
  }
}
