package dev.tachline.sinks.query;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a search.
 *
 * @param next where the following page begins; null on the last
 */
public record Page<T, P>(List<T> rows, @Nullable P next) {

  /** Of a query that asked for one row more than {@code limit}, to learn whether there are more. */
  static <T, P> Page<T, P> of(List<T> fetched, int limit, Function<T, P> positionOf) {
    return fetched.size() <= limit
        ? new Page<>(fetched, null)
        : new Page<>(fetched.subList(0, limit), positionOf.apply(fetched.get(limit - 1)));
  }
}
