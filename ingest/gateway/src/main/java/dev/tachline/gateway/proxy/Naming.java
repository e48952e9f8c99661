package dev.tachline.gateway.proxy;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a request's names come from.
 *
 * @param model replaces the model that requests name
 * @param tenant for a request that neither a key nor a header names
 * @param labelHeaders the header for each label, by the label's name
 */
public record Naming(
    @Nullable String model,
    @Nullable String tenant,
    @Nullable String useCase,
    String tenantHeader,
    String useCaseHeader,
    String idHeader,
    Map<String, String> labelHeaders,
    KeyMap keys) {

  public static final String TENANT_HEADER = "X-Tenant-Id";
  public static final String USE_CASE_HEADER = "X-Use-Case";
  public static final String ID_HEADER = "X-Request-Id";

  public static final Naming DEFAULT =
      new Naming(
          null,
          null,
          null,
          TENANT_HEADER,
          USE_CASE_HEADER,
          ID_HEADER,
          Map.of(),
          KeyMap.of(Map.of()));

  public Naming {
    labelHeaders = Map.copyOf(labelHeaders);
  }
}
