package dev.tachline.app.route;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one place that holds a tenant's key to its tenant. Such a key reaches only routes that take
 * {@code tenant}, that parameter is always its own, and a route that never reads it gives nothing.
 */
final class TenantScope {
  static final String PARAMETER = "tenant";

  private final @Nullable String own;
  private volatile boolean heeded;

  /** Null restricts nothing. */
  TenantScope(@Nullable String own) {
    this.own = own;
  }

  /** Throws when a route is declared that could not keep to one tenant. */
  static void requireAble(Endpoint endpoint) {
    if (endpoint.access() == Access.TENANTS
        && (!endpoint.parameters().contains(PARAMETER)
            || endpoint.work() instanceof Endpoint.OnEventLoop)) {
      throw new IllegalStateException(
          endpoint.path() + " is open to tenants, so it must take tenant and answer a Call.");
    }
  }

  /** Sets the parameter, and refuses a call that names any other tenant, real or not. */
  void pin(Map<String, List<String>> query, Map<String, String> pathValues) {
    if (own == null) {
      return;
    }
    if (!query.getOrDefault(PARAMETER, List.of()).stream().allMatch(own::equals)
        || !pathValues.getOrDefault(PARAMETER, own).equals(own)) {
      throw new Refusal(403, "This key reads only its own tenant.");
    }
    query.put(PARAMETER, List.of(own));
  }

  /** The route has asked whose data to read. */
  @Nullable String heed() {
    heeded = true;
    return own;
  }

  Reply release(Reply reply) {
    if (own != null && !heeded) {
      throw new IllegalStateException("The route answered a tenant's key without reading tenant.");
    }
    return reply;
  }
}
