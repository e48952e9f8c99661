package dev.tachline.core.alert;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an alert rests on.
 *
 * @param summary a sentence that names no tenant but the alert's own
 * @param numbers by a name that carries the unit
 * @param amounts exact money, in {@code currency}
 * @param tenants the requests hit, for the tenants hit most
 * @param tenantsHit how many tenants were seen to be hit, listed or not
 * @param cause the likely cause, as diagnosis spells it; null when the signs are unclear
 * @param evidence why that cause is likely
 */
public record Facts(
    String summary,
    Map<String, Double> numbers,
    Map<String, BigDecimal> amounts,
    @Nullable String currency,
    Map<String, Long> tenants,
    long tenantsHit,
    @Nullable String cause,
    @Nullable String evidence) {
  public static final int MAX_TENANTS = 500;

  public Facts {
    numbers = Collections.unmodifiableMap(new TreeMap<>(numbers));
    amounts = Collections.unmodifiableMap(new TreeMap<>(amounts));
    Map<String, Long> worstFirst = new LinkedHashMap<>();
    tenants.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(MAX_TENANTS)
        .forEachOrdered(hit -> worstFirst.put(hit.getKey(), hit.getValue()));
    tenants = Collections.unmodifiableMap(worstFirst);
  }

  public static Facts of(String summary, Map<String, Double> numbers, Map<String, Long> tenants) {
    return new Facts(summary, numbers, Map.of(), null, tenants, tenants.size(), null, null);
  }

  public Facts because(@Nullable String likelyCause, @Nullable String signs) {
    return new Facts(summary, numbers, amounts, currency, tenants, tenantsHit, likelyCause, signs);
  }

  /** These facts, with the tenants that were hit earlier, and the cause if none is clear now. */
  public Facts after(Facts earlier) {
    Map<String, Long> all = new HashMap<>(tenants);
    earlier.tenants.forEach((tenant, requests) -> all.merge(tenant, requests, Math::max));
    Facts explained = cause != null ? this : earlier;
    long hit = Math.max(all.size(), Math.max(tenantsHit, earlier.tenantsHit));
    return new Facts(
        summary, numbers, amounts, currency, all, hit, explained.cause, explained.evidence);
  }
}
