package dev.tachline.app.billing;

import dev.tachline.core.billing.Money;
import dev.tachline.core.billing.PeriodFigures;
import dev.tachline.core.summary.Statistics;
import dev.tachline.sinks.billing.Reporting;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One figure of a report, in both periods. Null is unknown.
 *
 * @param key names it in CSV
 * @param of the model, SLO or metric that it is for; empty for the whole
 * @param unit a currency, or one of the constants here
 */
record Measure(
    String key,
    String of,
    String label,
    String unit,
    @Nullable BigDecimal current,
    @Nullable BigDecimal previous) {
  static final String COUNT = "count";
  static final String RATIO = "ratio";
  static final String MILLIS = "ms";

  /** The figures of one tenant, under the headings Cost, Usage, Goodput and Latency. */
  static Map<String, List<Measure>> of(Reporting.Tenant tenant) {
    Pair pair = new Pair(tenant.current(), tenant.previous());
    Map<String, List<Measure>> parts = new LinkedHashMap<>();
    parts.put("Cost", cost(pair));
    parts.put("Usage", usage(pair));
    parts.put("Goodput", goodput(pair));
    parts.put("Latency", latency(pair));
    parts.values().removeIf(List::isEmpty);
    return parts;
  }

  private record Pair(PeriodFigures current, PeriodFigures previous) {
    Measure measure(
        String key,
        String of,
        String label,
        String unit,
        Function<PeriodFigures, Optional<? extends Number>> figure) {
      return new Measure(
          key, of, label, unit, decimal(figure.apply(current)), decimal(figure.apply(previous)));
    }

    Measure count(String key, String label, Function<PeriodFigures, Long> figure) {
      return measure(key, "", label, COUNT, period -> Optional.of(figure.apply(period)));
    }

    List<String> names(Function<PeriodFigures, Stream<String>> names) {
      return Stream.of(current, previous).flatMap(names).distinct().sorted().toList();
    }

    private static @Nullable BigDecimal decimal(Optional<? extends Number> number) {
      return number.map(value -> Money.exact(new BigDecimal(value.toString()))).orElse(null);
    }
  }

  private static List<Measure> cost(Pair pair) {
    List<Measure> all = new ArrayList<>();
    for (String currency :
        pair.names(period -> period.costs().stream().map(PeriodFigures.Cost::currency))) {
      Function<PeriodFigures, Optional<PeriodFigures.Cost>> cost =
          period ->
              period.costs().stream().filter(each -> each.currency().equals(currency)).findAny();
      all.add(
          pair.measure(
              "cost",
              "",
              "Total",
              currency,
              period -> cost.apply(period).map(PeriodFigures.Cost::amount)));
      for (String model :
          pair.names(
              period ->
                  cost.apply(period).stream().flatMap(each -> each.byModel().keySet().stream()))) {
        all.add(
            pair.measure(
                "model_cost",
                model,
                "Model " + model,
                currency,
                period -> cost.apply(period).map(each -> each.byModel().get(model))));
      }
      all.add(
          pair.measure(
              "cost_per_million_good_tokens",
              "",
              "Per million good tokens",
              currency,
              period -> cost.apply(period).map(PeriodFigures.Cost::perMillionGoodTokens)));
      all.add(
          pair.measure(
              "caching_saved",
              "",
              "Saved by caching",
              currency,
              period -> cost.apply(period).map(PeriodFigures.Cost::cachingSaved)));
    }
    return all;
  }

  private static List<Measure> usage(Pair pair) {
    return List.of(
        pair.count("requests", "Requests", PeriodFigures::requests),
        pair.count("failed_requests", "Failed or lost", PeriodFigures::failedRequests),
        pair.count("estimated_requests", "Estimated", PeriodFigures::estimatedRequests),
        pair.count("unpriced_requests", "Unpriced", PeriodFigures::unpricedRequests),
        pair.count("input_tokens", "Input tokens", period -> period.tokens().input()),
        pair.count(
            "cached_input_tokens", "Read from cache", period -> period.tokens().cachedInput()),
        pair.count("output_tokens", "Output tokens", period -> period.tokens().output()),
        pair.count("good_output_tokens", "Good tokens", PeriodFigures::goodOutputTokens));
  }

  private static List<Measure> goodput(Pair pair) {
    List<Measure> all = new ArrayList<>();
    all.add(
        pair.measure(
            "goodput",
            "",
            "Good requests",
            RATIO,
            period -> Optional.ofNullable(period.goodput())));
    for (String slo :
        pair.names(period -> period.errorBudgets().stream().map(PeriodFigures.ErrorBudget::slo))) {
      Function<PeriodFigures, Optional<PeriodFigures.ErrorBudget>> budget =
          period -> period.errorBudgets().stream().filter(each -> each.slo().equals(slo)).findAny();
      String name = "SLO " + slo + ": ";
      all.add(
          pair.measure(
              "objective",
              slo,
              name + "objective",
              RATIO,
              period -> budget.apply(period).map(PeriodFigures.ErrorBudget::objective)));
      all.add(
          pair.measure(
              "bad_requests",
              slo,
              name + "bad requests",
              COUNT,
              period -> budget.apply(period).map(PeriodFigures.ErrorBudget::bad)));
      all.add(
          pair.measure(
              "error_budget_spent",
              slo,
              name + "error budget spent",
              RATIO,
              period -> budget.apply(period).map(PeriodFigures.ErrorBudget::spent)));
    }
    return all;
  }

  private static List<Measure> latency(Pair pair) {
    List<Measure> all = new ArrayList<>();
    List<String> measured = pair.names(period -> period.latencyMs().keySet().stream());
    for (String metric :
        Stream.of("ttft", "tpot", "itl", "e2e").filter(measured::contains).toList()) {
      Function<PeriodFigures, Optional<Statistics>> figures =
          period -> Optional.ofNullable(period.latencyMs().get(metric));
      String name = metric.toUpperCase(Locale.ROOT);
      all.add(
          pair.measure(
              "p50",
              metric,
              name + " p50",
              MILLIS,
              period -> figures.apply(period).map(Statistics::p50)));
      all.add(
          pair.measure(
              "p95",
              metric,
              name + " p95",
              MILLIS,
              period -> figures.apply(period).map(Statistics::p95)));
      all.add(
          pair.measure(
              "p99",
              metric,
              name + " p99",
              MILLIS,
              period -> figures.apply(period).map(Statistics::p99)));
    }
    return all;
  }
}
