package dev.tachline.core.alert.report;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Requests that went badly, by tenant. Tenants past the cap go unnamed. */
public final class Hits implements Sum<Hits> {
  private static final int MAX_TENANTS = 2000;

  private final Map<String, Long> byTenant = new HashMap<>();

  public void count(String tenant, long requests) {
    if (byTenant.size() < MAX_TENANTS || byTenant.containsKey(tenant)) {
      byTenant.merge(tenant, requests, Long::sum);
    }
  }

  public Map<String, Long> byTenant() {
    return Collections.unmodifiableMap(byTenant);
  }

  @Override
  public void add(Hits other) {
    other.byTenant.forEach(this::count);
  }

  @Override
  public void write(StateWriter out) {
    out.map(byTenant, out::number);
  }

  public static Hits read(StateReader in) {
    Hits hits = new Hits();
    hits.byTenant.putAll(in.map(in::number));
    return hits;
  }
}
