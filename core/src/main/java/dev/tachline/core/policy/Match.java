package dev.tachline.core.policy;

import dev.tachline.core.request.Identity;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Selects requests. In a pattern {@code *} stands for any text, and null matches everything. */
public record Match(
    @Nullable String model,
    @Nullable String tenant,
    @Nullable String useCase,
    Map<String, String> labels) {
  public static final Match ALL = new Match(null, null, null, Map.of());

  public Match {
    labels = Map.copyOf(labels);
  }

  public boolean matches(Identity identity) {
    if (!matches(model, identity.model())
        || !matches(tenant, identity.tenant())
        || !matches(useCase, identity.useCase())) {
      return false;
    }
    for (Map.Entry<String, String> label : labels.entrySet()) {
      if (!matches(label.getValue(), identity.labels().get(label.getKey()))) {
        return false;
      }
    }
    return true;
  }

  /** Whether one value fits one pattern. */
  public static boolean matches(@Nullable String pattern, @Nullable String value) {
    if (pattern == null) {
      return true;
    }
    String text = value == null ? "" : value;
    int star = pattern.indexOf('*');
    if (star < 0) {
      return pattern.equals(text);
    }
    if (!text.regionMatches(0, pattern, 0, star)) {
      return false;
    }
    // Each piece between stars takes its earliest place, which never needs backtracking.
    int at = star;
    for (int next; (next = pattern.indexOf('*', star + 1)) >= 0; star = next) {
      int found = text.indexOf(pattern.substring(star + 1, next), at);
      if (found < 0) {
        return false;
      }
      at = found + next - star - 1;
    }
    int tail = pattern.length() - star - 1;
    return text.length() - at >= tail
        && text.regionMatches(text.length() - tail, pattern, star + 1, tail);
  }

  boolean namesTenant() {
    return tenant != null && !tenant.equals("*");
  }
}
