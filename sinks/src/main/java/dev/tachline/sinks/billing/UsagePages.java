package dev.tachline.sinks.billing;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.billing.Period;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.sql.Conditions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the ledger a page at a time. */
public final class UsagePages {
  /** Every column of a row's kind but the SLO, which is nothing to a bill. */
  private static final String GROUPS =
      "tenant, model, status, estimated, billable, " + UsageColumns.PRICE;

  private final Books books;

  /**
   * Selects the ledger's minutes that start from {@code from} up to, but not including, {@code to}.
   * Null is no limit.
   *
   * @param step splits the sums at its multiples since 1970; null for one sum over the range
   */
  public record Query(
      @Nullable Instant from,
      @Nullable Instant to,
      @Nullable String tenant,
      @Nullable String model,
      @Nullable Duration step) {}

  /** Where a page starts: at a step, tenant and model, after {@code skip} of their rows. */
  public record Position(long startMicros, String tenant, String model, int skip) {
    public Position {
      requireNonNull(tenant);
      requireNonNull(model);
      Objects.checkIndex(skip, Integer.MAX_VALUE);
    }
  }

  /** One sum. Its start is 0 without a step. */
  public record Entry(long startMicros, Usage usage) {}

  /** Null follows the last page. */
  public record Page(List<Entry> entries, @Nullable Position next) {}

  public UsagePages(Books books) {
    this.books = books;
  }

  public Page read(Query query, @Nullable Position start, int limit) {
    String step =
        query.step() == null
            ? "CAST(0 AS BIGINT)"
            : "(minute_us - (minute_us % STEP + STEP) % STEP)"
                .replace("STEP", "" + Micros.of(query.step()));
    Conditions where =
        within(query.from(), query.to(), query.tenant()).andIfGiven("model = ?", query.model());
    if (start != null) {
      where.and(
          "%s > ? OR (%s = ? AND (tenant > ? OR (tenant = ? AND model >= ?)))"
              .formatted(step, step),
          start.startMicros(),
          start.startMicros(),
          start.tenant(),
          start.tenant(),
          start.model());
    }
    String sql =
        "SELECT %s AS start_us, %s, '' AS slo, %s FROM ledger_entries %s GROUP BY start_us, %s %s"
                .formatted(
                    step,
                    GROUPS,
                    UsageColumns.SUMS,
                    where.sql(),
                    GROUPS,
                    UsageColumns.UNLESS_CANCELLED_OUT)
            + "ORDER BY start_us, %s LIMIT %d OFFSET %d"
                .formatted(GROUPS, limit + 1, start == null ? 0 : start.skip());
    List<Entry> entries =
        books.read(
            (transaction, terms) ->
                transaction.list(
                    sql,
                    where.values(),
                    row -> new Entry(row.int64("start_us"), UsageColumns.read(row))));
    if (entries.size() <= limit) {
      return new Page(entries, null);
    }
    Position next = start;
    for (Entry entry : entries) {
      Usage.Kind kind = entry.usage().kind();
      next = after(next, entry.startMicros(), kind);
    }
    Position last = requireNonNull(next);
    return new Page(
        entries.subList(0, limit),
        new Position(last.startMicros(), last.tenant(), last.model(), last.skip() - 1));
  }

  static Conditions within(@Nullable Instant from, @Nullable Instant to, @Nullable String tenant) {
    return new Conditions()
        .andIfGiven("minute_us >= ?", from == null ? null : Period.minuteFrom(from))
        .andIfGiven("minute_us < ?", to == null ? null : Period.minuteFrom(to))
        .andIfGiven("tenant = ?", tenant);
  }

  private static Position after(@Nullable Position before, long startMicros, Usage.Kind kind) {
    boolean same =
        before != null
            && before.startMicros() == startMicros
            && before.tenant().equals(kind.tenant())
            && before.model().equals(kind.model());
    int skip = before != null && same ? before.skip() + 1 : 1;
    return new Position(startMicros, kind.tenant(), kind.model(), skip);
  }
}
