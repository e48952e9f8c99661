package dev.tachline.app.billing;

import dev.tachline.core.billing.Money;
import dev.tachline.core.billing.PeriodFigures;
import dev.tachline.core.request.Identity;
import dev.tachline.sinks.billing.Reporting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tenant's report for people. */
final class ReportSheet {
  private static final String UNKNOWN = "-";

  private ReportSheet() {}

  static Sheet of(Reporting.Comparison report, Reporting.Tenant tenant) {
    List<Sheet.Grid> grids = new ArrayList<>();
    Measure.of(tenant)
        .forEach(
            (heading, measures) ->
                grids.add(
                    new Sheet.Grid(
                        1,
                        List.of(heading, "This period", "Before", "Change"),
                        measures.stream().map(ReportSheet::row).toList(),
                        false)));
    ZoneId zone = report.timeZone();
    return new Sheet(
        "Report for " + tenant.tenant(),
        List.of(
            Map.entry(
                "This period", Words.span(report.period().from(), report.period().to(), zone)),
            Map.entry(
                "Before",
                Words.span(report.previousPeriod().from(), report.previousPeriod().to(), zone))),
        warnings(tenant),
        grids,
        Stream.concat(
                Stream.of(
                    "Cost is before credits. Good tokens are the output of requests that met their SLO."),
                report.notes().stream())
            .toList());
  }

  private static List<String> warnings(Reporting.Tenant tenant) {
    List<String> warnings = new ArrayList<>();
    PeriodFigures now = tenant.current();
    if (tenant.tenant().equals(Identity.UNKNOWN)) {
      warnings.add(InvoiceSheet.UNKNOWN_TENANT);
    }
    if (now.unpricedRequests() > 0) {
      warnings.add(
          "Unpriced, and not in the cost: " + Words.requests(now.unpricedRequests()) + ".");
    }
    if (now.estimatedRequests() > 0) {
      warnings.add("Estimated token counts: " + Words.requests(now.estimatedRequests()) + ".");
    }
    now.errorBudgets().stream()
        .filter(budget -> budget.spent() != null && budget.spent() > 1)
        .forEach(
            budget -> warnings.add("The error budget of SLO " + budget.slo() + " is overspent."));
    return warnings;
  }

  private static List<String> row(Measure measure) {
    return List.of(
        measure.label(),
        value(measure.current(), measure.unit()),
        value(measure.previous(), measure.unit()),
        change(measure));
  }

  private static String value(@Nullable BigDecimal value, String unit) {
    if (value == null) {
      return UNKNOWN;
    }
    return switch (unit) {
      case Measure.COUNT -> Words.amount(value);
      case Measure.RATIO -> String.format(Locale.ROOT, "%,.2f%%", value.movePointRight(2));
      case Measure.MILLIS -> String.format(Locale.ROOT, "%,.1f ms", value);
      default -> money(value, unit) + " " + unit;
    };
  }

  /** A small amount keeps three digits, so that it does not read as nothing. */
  private static String money(BigDecimal amount, String currency) {
    int threeDigits = Money.exact(amount.round(new MathContext(3))).scale();
    return Words.amount(
        amount.setScale(Math.max(Money.decimals(currency), threeDigits), RoundingMode.HALF_UP));
  }

  private static String change(Measure measure) {
    BigDecimal now = measure.current();
    BigDecimal before = measure.previous();
    if (now == null || before == null) {
      return UNKNOWN;
    }
    double hundredths = now.subtract(before).doubleValue() * 100;
    if (measure.unit().equals(Measure.RATIO)) {
      return String.format(Locale.ROOT, "%+,.2f points", hundredths);
    }
    return before.signum() == 0
        ? UNKNOWN
        : String.format(Locale.ROOT, "%+,.1f%%", hundredths / before.abs().doubleValue());
  }
}
