package dev.tachline.core.event;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whose request it is and where it ran, as one event states it. Empty text counts as absent. */
public record Attribution(
    @Nullable String model,
    @Nullable String tenant,
    @Nullable String node,
    @Nullable String useCase,
    Map<String, String> labels,
    @Nullable String parentId,
    @Nullable String traceId) {

  public static final Attribution NONE =
      new Attribution(null, null, null, null, Map.of(), null, null);

  public Attribution {
    model = stated("model", model);
    tenant = stated("tenant", tenant);
    node = stated("node", node);
    useCase = stated("use_case", useCase);
    parentId = stated("parent_id", parentId);
    traceId = stated("trace_id", traceId);
    Checks.entries("labels", labels.size(), Limits.MAX_LABELS);
    labels.forEach(
        (name, value) -> {
          Checks.text("a name in labels", name, Limits.MAX_TEXT_BYTES);
          Checks.text("labels." + name, value, Limits.MAX_TEXT_BYTES);
        });
    labels = Map.copyOf(labels);
  }

  public static Attribution of(@Nullable String model, @Nullable String tenant) {
    return new Attribution(model, tenant, null, null, Map.of(), null, null);
  }

  private static @Nullable String stated(String field, @Nullable String value) {
    Checks.text(field, value, Limits.MAX_TEXT_BYTES);
    return value == null || value.isEmpty() ? null : value;
  }
}
