package dev.tachline.core.policy;

import dev.tachline.core.event.Attribution;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How OpenTelemetry spans become requests.
 *
 * @param clientSpans false leaves out the spans of callers, whose requests something else counts
 * @param attributes the attribute to look at first for {@code model}, {@code tenant}, {@code node},
 *     {@code use_case} or {@code labels.NAME}
 * @param services the first that matches supplies what a span's attributes do not
 */
public record SpanRules(
    boolean clientSpans, Map<String, String> attributes, List<Service> services) {
  public static final SpanRules DEFAULT = new SpanRules(true, Map.of(), List.of());

  public SpanRules {
    attributes = Map.copyOf(attributes);
    services = List.copyOf(services);
  }

  /** Names for the spans whose {@code service.name} matches a pattern. */
  public record Service(String pattern, Attribution names) {}

  public Attribution namesFor(@Nullable String serviceName) {
    for (Service service : services) {
      if (Match.matches(service.pattern(), serviceName)) {
        return service.names();
      }
    }
    return Attribution.NONE;
  }
}
