package dev.tachline.core.billing;

import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's months, open and closed. They never overlap or leave a gap, even when the time zone
 * changes: an open month gives way to a closed neighbour.
 *
 * <p>Closing a month takes all that is not yet invoiced in it and in the unbroken run of closed
 * months before it. So late usage goes to the first open month after its own.
 */
public final class BillingCalendar {
  private final ZoneId zone;
  private final Map<YearMonth, Period> closed = new HashMap<>();
  private final List<Claim> claims = new ArrayList<>();

  private record Claim(Closing closing, Sweep sweep) {}

  /**
   * What one invoice takes.
   *
   * @param periods in order: the months that it corrects, then its own
   * @param untilMicros the end of its own month, or earlier on a final invoice
   */
  public record Sweep(List<Period> periods, long untilMicros) {
    public Period own() {
      return periods.get(periods.size() - 1);
    }

    public long fromMicros() {
      return periods.get(0).fromMicros();
    }

    public boolean holds(long micros) {
      return fromMicros() <= micros && micros < untilMicros;
    }

    /** The month of a time that this holds. */
    public YearMonth monthOf(long micros) {
      return periods.stream().filter(each -> each.holds(micros)).findFirst().orElseThrow().month();
    }
  }

  /** Replays the closings that concern one tenant, given in order of id. */
  public BillingCalendar(List<Closing> closings, ZoneId zone) {
    this.zone = zone;
    for (Closing closing : closings) {
      if (!isClosed(closing.period().month())) {
        Sweep sweep = sweep(closing.period(), closing.untilMicros());
        claims.add(new Claim(closing, sweep));
        closed.put(sweep.own().month(), sweep.own());
      }
    }
  }

  public boolean isClosed(YearMonth month) {
    return closed.containsKey(month);
  }

  /** What closing a month took, or would take now. */
  public Sweep sweep(YearMonth month, @Nullable Long untilMicros) {
    Claim claim = claimOf(month);
    return claim != null ? claim.sweep() : sweep(Period.of(month, zone), untilMicros);
  }

  /** Null while the month is open. */
  public @Nullable Closing closingOf(YearMonth month) {
    Claim claim = claimOf(month);
    return claim == null ? null : claim.closing();
  }

  /** The closing that took a request; null if none has yet. */
  public @Nullable Closing closingOf(long sequence, long finishMicros) {
    for (Claim claim : claims) {
      if (sequence <= claim.closing().throughSequence() && claim.sweep().holds(finishMicros)) {
        return claim.closing();
      }
    }
    return null;
  }

  private @Nullable Claim claimOf(YearMonth month) {
    return claims.stream()
        .filter(claim -> claim.sweep().own().month().equals(month))
        .findFirst()
        .orElse(null);
  }

  private Sweep sweep(Period nominal, @Nullable Long untilMicros) {
    YearMonth month = nominal.month();
    Period before = closed.get(month.minusMonths(1));
    Period after = closed.get(month.plusMonths(1));
    Period own =
        new Period(
            month,
            before == null ? nominal.fromMicros() : before.toMicros(),
            after == null ? nominal.toMicros() : after.fromMicros());
    List<Period> periods = new ArrayList<>(List.of(own));
    for (; before != null; before = closed.get(before.month().minusMonths(1))) {
      periods.add(0, before);
    }
    long until = untilMicros == null ? own.toMicros() : Math.min(untilMicros, own.toMicros());
    return new Sweep(List.copyOf(periods), until);
  }
}
