package dev.tachline.sinks.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.billing.Period;
import dev.tachline.core.billing.PeriodFigures;
import dev.tachline.core.billing.Terms;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Micros;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import dev.tachline.core.summary.Statistics;
import dev.tachline.sinks.CoveredReport;
import dev.tachline.sinks.SummaryQuery;
import dev.tachline.sinks.sql.Conditions;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sets each tenant's period beside the one before it. */
public final class Reporting {
  private final Books books;

  /** From {@code from} up to, but not including, {@code to}. */
  public record Span(Instant from, Instant to) {}

  /** One tenant's figures. */
  public record Tenant(String tenant, PeriodFigures current, PeriodFigures previous) {}

  /** The figures of each tenant that had requests in either period. */
  public record Comparison(
      ZoneId timeZone,
      Span period,
      Span previousPeriod,
      List<Tenant> tenants,
      List<String> notes) {}

  public Reporting(Books books) {
    this.books = books;
  }

  /** The times are rounded up to the ledger's minutes. A null tenant selects all. */
  public Comparison compare(
      Instant from, Instant to, @Nullable String tenant, PipelineState pipeline) {
    Span period = new Span(minute(from), minute(to));
    if (!period.from().isBefore(period.to())) {
      throw new IllegalArgumentException(
          "No minute starts between %s and %s. Give a period of a minute or more."
              .formatted(from, to));
    }
    Terms terms = books.terms();
    Span before = before(period, terms.settings().timeZone());
    List<String> notes = new ArrayList<>();
    String lag = pipeline.lag(period.to());
    if (lag != null) {
      notes.add(lag + " Figures may be incomplete.");
    }
    Map<String, List<Usage>> usage = usage(period, tenant);
    Map<String, List<Usage>> earlierUsage = usage(before, tenant);
    Map<String, Map<String, Statistics>> latency = latency(period, tenant, notes);
    Map<String, Map<String, Statistics>> earlierLatency = latency(before, tenant, notes);
    Set<String> names = new TreeSet<>(usage.keySet());
    names.addAll(earlierUsage.keySet());
    List<Tenant> tenants = new ArrayList<>();
    for (String name : names) {
      tenants.add(
          new Tenant(
              name,
              PeriodFigures.of(
                  usage.getOrDefault(name, List.of()),
                  terms.objectives(),
                  latency.getOrDefault(name, Map.of())),
              PeriodFigures.of(
                  earlierUsage.getOrDefault(name, List.of()),
                  terms.objectives(),
                  earlierLatency.getOrDefault(name, Map.of()))));
    }
    return new Comparison(terms.settings().timeZone(), period, before, tenants, notes);
  }

  /** As many whole months or days of the calendar as the period has, or else as long a time. */
  static Span before(Span period, ZoneId zone) {
    LocalDate first = LocalDate.ofInstant(period.from(), zone);
    LocalDate next = LocalDate.ofInstant(period.to(), zone);
    if (!first.atStartOfDay(zone).toInstant().equals(period.from())
        || !next.atStartOfDay(zone).toInstant().equals(period.to())) {
      return new Span(
          period.from().minus(Duration.between(period.from(), period.to())), period.from());
    }
    ChronoUnit unit =
        first.getDayOfMonth() == 1 && next.getDayOfMonth() == 1
            ? ChronoUnit.MONTHS
            : ChronoUnit.DAYS;
    LocalDate start = first.minus(unit.between(first, next), unit);
    return new Span(start.atStartOfDay(zone).toInstant(), period.from());
  }

  private Map<String, List<Usage>> usage(Span span, @Nullable String tenant) {
    Conditions where = UsagePages.within(span.from(), span.to(), tenant);
    return books.read((transaction, terms) -> UsageColumns.sums(transaction, where)).stream()
        .collect(Collectors.groupingBy(usage -> usage.kind().tenant()));
  }

  private Map<String, Map<String, Statistics>> latency(
      Span span, @Nullable String tenant, List<String> notes) {
    CoveredReport found =
        books
            .store()
            .coveredSummary(
                new SummaryQuery(
                    span.from(),
                    span.to(),
                    new GroupBy(List.of("tenant")),
                    tenant == null ? Map.of() : Map.of("tenant", tenant)));
    Instant from = requireNonNullElse(found.covered().from(), span.from());
    Instant to = requireNonNullElse(found.covered().to(), span.to());
    if (!new Span(from, to).equals(span)) {
      notes.add(
          "Latency from %s to %s is no longer kept by the minute, and covers %s to %s."
              .formatted(span.from(), span.to(), from, to));
    }
    Map<String, Map<String, Statistics>> byTenant = new HashMap<>();
    for (Report.Group group : found.report().groups()) {
      Map<String, Statistics> metrics = new TreeMap<>();
      group
          .summary()
          .latency()
          .forEach((metric, samples) -> metrics.put(metric.key(), Statistics.of(samples)));
      byTenant.put(group.key().get("tenant"), metrics);
    }
    return byTenant;
  }

  private static Instant minute(Instant time) {
    return Micros.toInstant(Period.minuteFrom(time));
  }
}
