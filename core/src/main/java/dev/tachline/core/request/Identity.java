package dev.tachline.core.request;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Attribution;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whose request it was and where it ran, with defaults applied. */
public record Identity(
    String model,
    String tenant,
    @Nullable String node,
    @Nullable String useCase,
    Map<String, String> labels,
    @Nullable String parentId,
    @Nullable String traceId) {

  public static final String DEFAULT_TENANT = "default";
  public static final String UNKNOWN = "unknown";

  public Identity {
    labels = Map.copyOf(labels);
  }

  /** Joins what the start said, if one came, with what the end said. The start wins. */
  public static Identity of(@Nullable Attribution start, Attribution end) {
    Attribution first = requireNonNullElse(start, Attribution.NONE);
    Map<String, String> labels = first.labels();
    if (!end.labels().isEmpty()) {
      labels = new HashMap<>(end.labels());
      labels.putAll(first.labels());
    }
    return new Identity(
        requireNonNullElse(either(first.model(), end.model()), UNKNOWN),
        requireNonNullElse(
            either(first.tenant(), end.tenant()), start == null ? UNKNOWN : DEFAULT_TENANT),
        either(first.node(), end.node()),
        either(first.useCase(), end.useCase()),
        labels,
        either(first.parentId(), end.parentId()),
        either(first.traceId(), end.traceId()));
  }

  private static @Nullable String either(@Nullable String first, @Nullable String second) {
    return first != null ? first : second;
  }
}
