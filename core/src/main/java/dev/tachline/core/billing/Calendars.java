package dev.tachline.core.billing;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every tenant's calendar. Those that were never closed on their own share one. */
public final class Calendars {
  private final BillingCalendar shared;
  private final Map<String, BillingCalendar> own = new HashMap<>();

  /** Takes every closing, in order of id. */
  public Calendars(List<Closing> closings, ZoneId zone) {
    List<Closing> forAll = new ArrayList<>();
    Map<String, List<Closing>> byTenant = new HashMap<>();
    for (Closing closing : closings) {
      if (closing.tenant() == null) {
        forAll.add(closing);
        byTenant.values().forEach(list -> list.add(closing));
      } else {
        byTenant.computeIfAbsent(closing.tenant(), first -> new ArrayList<>(forAll)).add(closing);
      }
    }
    shared = new BillingCalendar(forAll, zone);
    byTenant.forEach((tenant, list) -> own.put(tenant, new BillingCalendar(list, zone)));
  }

  /** Null gives the shared calendar. */
  public BillingCalendar of(@Nullable String tenant) {
    return tenant == null ? shared : own.getOrDefault(tenant, shared);
  }

  public Set<String> tenantsWithTheirOwn() {
    return Set.copyOf(own.keySet());
  }
}
