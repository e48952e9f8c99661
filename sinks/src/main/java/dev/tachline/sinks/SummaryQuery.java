package dev.tachline.sinks;

import dev.tachline.core.event.Micros;
import dev.tachline.core.summary.GroupBy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Selects the windows that start from {@code from} up to, but not including, {@code to}.
 *
 * <p>The constructor throws IllegalArgumentException, with a message for the user, for what stored
 * windows cannot answer.
 *
 * @param from null for no limit, as is {@code to}
 * @param filters the exact value wanted in each dimension; the empty string selects an absent one
 */
public record SummaryQuery(
    @Nullable Instant from, @Nullable Instant to, GroupBy groupBy, Map<String, String> filters) {
  private static final long MAX_SECONDS = Long.MAX_VALUE / 1_000_000 - 1;

  public SummaryQuery {
    filters = Map.copyOf(filters);
    if (from != null && to != null && from.isAfter(to)) {
      throw new IllegalArgumentException("from (" + from + ") is after to (" + to + ").");
    }
    for (String name : filters.keySet()) {
      if (!GroupBy.FIXED_DIMENSIONS.contains(name)
          && !(name.startsWith(GroupBy.LABEL_PREFIX)
              && name.length() > GroupBy.LABEL_PREFIX.length())) {
        throw new IllegalArgumentException(
            "Cannot filter on \"" + name + "\". Use model, tenant, use_case, node or labels.NAME.");
      }
    }
    for (String other : List.of("tenant", "use_case")) {
      if (uses("node", groupBy, filters) && uses(other, groupBy, filters)) {
        throw new IllegalArgumentException(
            "Stored windows cannot combine node with "
                + other
                + ". Group and filter by only one of the two, as in group_by=model,node.");
      }
    }
  }

  Scope scope() {
    if (uses("node", groupBy, filters)) {
      return Scope.NODE;
    }
    return uses("tenant", groupBy, filters) ? Scope.TENANT : Scope.FLEET;
  }

  /** Whether it tells no series from any other. */
  boolean wantsTotal() {
    return groupBy.dimensions().isEmpty() && filters.isEmpty();
  }

  long fromMicros() {
    return from == null ? Long.MIN_VALUE : ceilingMicros(from);
  }

  long toMicros() {
    return to == null ? Long.MAX_VALUE : ceilingMicros(to);
  }

  private static boolean uses(String dimension, GroupBy groupBy, Map<String, String> filters) {
    return groupBy.dimensions().contains(dimension) || filters.containsKey(dimension);
  }

  /** Rounding both bounds up selects the same whole microseconds as the exact bounds would. */
  private static long ceilingMicros(Instant time) {
    long seconds = time.getEpochSecond();
    if (Math.abs(seconds) > MAX_SECONDS) {
      return seconds < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return Micros.of(time.plusNanos(999));
  }
}
