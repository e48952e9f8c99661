package dev.tachline.sinks.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.billing.BillingCalendar;
import dev.tachline.core.billing.Calendars;
import dev.tachline.core.billing.Credit;
import dev.tachline.core.billing.Drafter;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.Period;
import dev.tachline.core.billing.Terms;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.sql.Conditions;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What closing a month would bill now, for the tenants that still have it open. */
final class Drafts {
  private final InvoiceQuery query;
  private final Terms terms;
  private final Calendars calendars;
  private final @Nullable Long untilMicros;
  private final Map<String, Drafter> drafters = new TreeMap<>();
  private final Set<String> owingFromEarlier = new TreeSet<>();
  private final Map<BillingCalendar, BillingCalendar.Sweep> sweeps = new HashMap<>();

  private Drafts(InvoiceQuery query, Terms terms, Calendars calendars, Instant now) {
    this.query = query;
    this.terms = terms;
    this.calendars = calendars;
    Period month = calendars.of(query.tenant()).sweep(query.month(), null).own();
    Instant until = query.until();
    if (until != null
        && (Micros.of(until) <= month.fromMicros() || Micros.of(until) > month.toMicros())) {
      throw new IllegalArgumentException(
          "--until (%s) is not inside %s, which runs from %s to %s."
              .formatted(
                  until,
                  query.month(),
                  Micros.toInstant(month.fromMicros()),
                  Micros.toInstant(month.toMicros())));
    }
    untilMicros =
        query.finalInvoice()
            ? Math.max(month.fromMicros(), Period.minuteFrom(requireNonNullElse(until, now)))
            : null;
  }

  static Drafts read(Transaction transaction, Terms terms, InvoiceQuery query, Instant now)
      throws SQLException {
    Drafts drafts = new Drafts(query, terms, ClosingTable.calendars(transaction, terms), now);
    if (drafts.isOpen()) {
      drafts.addUsage(transaction);
      drafts.addCredits(transaction);
    }
    return drafts;
  }

  InvoiceQuery query() {
    return query;
  }

  Terms terms() {
    return terms;
  }

  Calendars calendars() {
    return calendars;
  }

  @Nullable Long untilMicros() {
    return untilMicros;
  }

  boolean isOpen() {
    return sweepOf(query.tenant()) != null;
  }

  /**
   * Null if the tenant has closed the month. A null tenant stands for all that share a calendar.
   */
  BillingCalendar.@Nullable Sweep sweepOf(@Nullable String tenant) {
    BillingCalendar calendar = calendars.of(tenant);
    return calendar.isClosed(query.month())
        ? null
        : sweeps.computeIfAbsent(calendar, its -> its.sweep(query.month(), untilMicros));
  }

  List<Invoice> invoices() {
    return drafters.values().stream().flatMap(drafter -> drafter.drafts().stream()).toList();
  }

  /** Tenants with usage or credits that wait for the closing of an earlier month. */
  Set<String> owingFromEarlier() {
    return owingFromEarlier;
  }

  /** One pass, in stretches of time that no tenant's months cut through. */
  private void addUsage(Transaction transaction) throws SQLException {
    NavigableSet<Long> edges = new TreeSet<>();
    addEdges(edges, sweepOf(query.tenant()));
    if (query.tenant() == null) {
      calendars.tenantsWithTheirOwn().forEach(tenant -> addEdges(edges, sweepOf(tenant)));
    }
    String stretch =
        edges.descendingSet().stream()
            .map(edge -> "WHEN minute_us >= " + edge + " THEN " + edge)
            .collect(Collectors.joining(" ", "CASE ", " ELSE " + (edges.first() - 1) + " END"));
    Conditions where =
        new Conditions()
            .and("closing IS NULL AND billable")
            .andIfGiven("minute_us < ?", edges.last())
            .andIfGiven("tenant = ?", query.tenant());
    transaction.query(
        "SELECT %s AS stretch_us, %s, %s FROM ledger_entries %s GROUP BY stretch_us, %s %s"
            .formatted(
                stretch,
                UsageColumns.KIND,
                UsageColumns.SUMS,
                where.sql(),
                UsageColumns.KIND,
                UsageColumns.UNLESS_CANCELLED_OUT),
        where.values(),
        row -> add(row.int64("stretch_us"), UsageColumns.read(row)));
  }

  private static void addEdges(Set<Long> edges, BillingCalendar.@Nullable Sweep sweep) {
    if (sweep != null) {
      sweep.periods().forEach(period -> edges.add(period.fromMicros()));
      edges.add(sweep.untilMicros());
    }
  }

  private void add(long micros, Usage usage) {
    String tenant = usage.kind().tenant();
    BillingCalendar.Sweep sweep = sweepOf(tenant);
    if (sweep != null && sweep.holds(micros)) {
      drafter(tenant, sweep).add(sweep.monthOf(micros), usage);
    } else if (sweep != null && micros < sweep.fromMicros()) {
      owingFromEarlier.add(tenant);
    }
  }

  private void addCredits(Transaction transaction) throws SQLException {
    for (Credit credit : Credits.pending(transaction, query.tenant())) {
      BillingCalendar.Sweep sweep = sweepOf(credit.tenant());
      if (sweep == null || credit.month().isAfter(query.month())) {
        continue;
      }
      if (credit.month().isBefore(sweep.periods().get(0).month())) {
        owingFromEarlier.add(credit.tenant());
      } else {
        drafter(credit.tenant(), sweep).add(credit);
      }
    }
  }

  private Drafter drafter(String tenant, BillingCalendar.Sweep sweep) {
    return drafters.computeIfAbsent(
        tenant, absent -> new Drafter(tenant, sweep, query.finalInvoice(), terms));
  }
}
