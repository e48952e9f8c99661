package dev.tachline.sinks.query;

import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.sql.Conditions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An order of requests that has no ties, so that pages neither overlap nor leave gaps while more
 * requests are stored. Those that lack the figure come last either way.
 *
 * @param figure null to sort by the finish
 */
public record RequestOrder(@Nullable Slowness figure, boolean descending) {
  public static final RequestOrder OLDEST_FIRST = new RequestOrder(null, false);

  /** Past any duration, and still exact as a double. */
  private static final long UNKNOWN_MICROS = 1L << 60;

  /**
   * The last request of a page.
   *
   * @param order the order that it is a position in
   * @param key a whole number; for TPOT, the bits of a double
   */
  public record Position(String order, long key, String requestId) {
    public Position {
      Objects.requireNonNull(order);
      Objects.requireNonNull(requestId);
    }
  }

  String sql() {
    String direction = descending ? " DESC" : "";
    return " ORDER BY " + key() + direction + ", request_id" + direction;
  }

  Position positionOf(RequestRecord request) {
    if (figure == null) {
      return new Position(name(), request.finishMicros(), request.requestId());
    }
    Number micros = Objects.requireNonNullElse(figure.microsOf(request.latency()), unknown());
    long key =
        figure == Slowness.TPOT
            ? Double.doubleToLongBits(micros.doubleValue())
            : micros.longValue();
    return new Position(name(), key, request.requestId());
  }

  void skipTo(Position position, Conditions where) {
    if (!position.order().equals(name())) {
      throw new IllegalArgumentException(
          "cursor belongs to another order. Keep sort and order the same from page to page.");
    }
    Object value = position.key();
    if (figure == Slowness.TPOT) {
      value = Double.longBitsToDouble(position.key());
    }
    where.andPast(key(), value, "request_id", position.requestId(), descending);
  }

  private String key() {
    return figure == null ? "finish_us" : "coalesce(" + figure.column() + ", " + unknown() + ")";
  }

  private long unknown() {
    return descending ? -UNKNOWN_MICROS : UNKNOWN_MICROS;
  }

  private String name() {
    return (descending ? "-" : "") + (figure == null ? "time" : figure.key());
  }
}
