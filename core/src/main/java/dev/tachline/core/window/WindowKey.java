package dev.tachline.core.window;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One series in one window. Every request is in one series of each {@link Scope}, so totals must be
 * taken within a scope.
 *
 * @param tenant null in the node scope
 * @param useCase null in the node scope, or when the requests named none
 * @param node null in the tenant scope, or when the requests named none
 * @param labels only those that the policy lists
 * @param slo the name of the SLO that judged these requests
 */
public record WindowKey(
    long startMicros,
    long endMicros,
    Scope scope,
    String model,
    @Nullable String tenant,
    @Nullable String useCase,
    @Nullable String node,
    Map<String, String> labels,
    String slo) {

  public WindowKey {
    labels = Map.copyOf(labels);
  }

  /** The two ways in which requests are split into series. */
  public enum Scope {
    /** By model, tenant and use case. */
    TENANT,
    /** By model and node. */
    NODE
  }

  // Spelled out because each request is looked up four times, and labels are mostly empty.
  @Override
  public int hashCode() {
    int hash = Long.hashCode(startMicros) * 31 + model.hashCode();
    hash = hash * 8191 + Objects.hashCode(scope == Scope.TENANT ? tenant : node);
    hash = hash * 31 + Objects.hashCode(useCase);
    return hash * 31 + slo.hashCode() + (labels.isEmpty() ? 0 : labels.hashCode());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WindowKey key
        && startMicros == key.startMicros
        && endMicros == key.endMicros
        && scope == key.scope
        && model.equals(key.model)
        && Objects.equals(tenant, key.tenant)
        && Objects.equals(useCase, key.useCase)
        && Objects.equals(node, key.node)
        && labels.equals(key.labels)
        && slo.equals(key.slo);
  }
}
