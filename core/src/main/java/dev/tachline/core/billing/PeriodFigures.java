package dev.tachline.core.billing;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.summary.Statistics;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one tenant fared over one period.
 *
 * @param goodput null with nothing eligible
 * @param goodOutputTokens the output of the requests that met their SLO
 * @param costs one for each currency
 * @param latencyMs by metric, for those that have samples
 */
public record PeriodFigures(
    long requests,
    long failedRequests,
    long estimatedRequests,
    long unpricedRequests,
    TokenCounts tokens,
    long eligible,
    long good,
    @Nullable Double goodput,
    long goodOutputTokens,
    List<Cost> costs,
    List<ErrorBudget> errorBudgets,
    Map<String, Statistics> latencyMs) {

  /**
   * Exact cost in one currency, before credits.
   *
   * @param perMillionGoodTokens rounded to 10 digits; null without good tokens
   * @param cachingSaved what cache reads saved against the input rate, less what writes cost extra
   */
  public record Cost(
      String currency,
      BigDecimal amount,
      @Nullable BigDecimal perMillionGoodTokens,
      BigDecimal cachingSaved,
      Map<String, BigDecimal> byModel) {}

  /**
   * One SLO's bad requests against those that its objective allows.
   *
   * @param objective null, like what follows from it, for an SLO that the store was never told of
   * @param spent 1 is the whole budget
   */
  public record ErrorBudget(
      String slo,
      @Nullable Double objective,
      long eligible,
      long bad,
      @Nullable Double allowedBad,
      @Nullable Double spent) {}

  public static PeriodFigures of(
      List<Usage> usage, Map<String, Double> objectives, Map<String, Statistics> latencyMs) {
    long eligible = sum(usage, kind -> true, Usage::eligible);
    long good = sum(usage, kind -> true, Usage::good);
    return new PeriodFigures(
        sum(usage, kind -> true, Usage::requests),
        sum(
            usage,
            kind -> kind.status() == Status.ERROR || kind.status() == Status.LOST,
            Usage::requests),
        sum(usage, Usage.Kind::estimated, Usage::requests),
        sum(usage, kind -> kind.charge().unpriced(), Usage::requests),
        usage.stream().map(Usage::tokens).reduce(TokenCounts.ZERO, TokenCounts::plus),
        eligible,
        good,
        eligible == 0 ? null : (double) good / eligible,
        sum(usage, kind -> true, Usage::goodOutputTokens),
        usage.stream()
            .flatMap(each -> Stream.ofNullable(each.kind().charge().price()))
            .map(Price::currency)
            .distinct()
            .sorted()
            .map(currency -> cost(usage, currency))
            .toList(),
        usage.stream()
            .filter(each -> each.eligible() > 0)
            .map(each -> each.kind().slo())
            .distinct()
            .sorted()
            .map(slo -> budget(usage, slo, objectives.get(slo)))
            .toList(),
        latencyMs);
  }

  private static Cost cost(List<Usage> usage, String currency) {
    Map<String, BigDecimal> byModel = new TreeMap<>();
    BigDecimal saved = BigDecimal.ZERO;
    // Tokens with no price, or a price in another currency, would make these look cheaper.
    long goodTokens = sum(usage, kind -> !kind.charge().billable(), Usage::goodOutputTokens);
    for (Usage each : usage) {
      Price price = each.kind().charge().price();
      if (price != null && price.currency().equals(currency)) {
        TokenCounts tokens = each.tokens();
        BigDecimal cost = price.perMillion().costOf(tokens);
        TokenCounts uncached =
            new TokenCounts(tokens.input(), 0, 0, tokens.output(), tokens.reasoning());
        saved = saved.add(price.perMillion().costOf(uncached).subtract(cost));
        byModel.merge(each.kind().model(), cost, BigDecimal::add);
        goodTokens += each.goodOutputTokens();
      }
    }
    byModel.replaceAll((model, cost) -> Money.exact(cost));
    BigDecimal amount = byModel.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    BigDecimal perMillion =
        goodTokens <= 0
            ? null
            : Money.exact(
                amount
                    .movePointRight(6)
                    .divide(BigDecimal.valueOf(goodTokens), new MathContext(10)));
    return new Cost(currency, Money.exact(amount), perMillion, Money.exact(saved), byModel);
  }

  private static ErrorBudget budget(List<Usage> usage, String slo, @Nullable Double objective) {
    long eligible = sum(usage, kind -> kind.slo().equals(slo), Usage::eligible);
    long bad = eligible - sum(usage, kind -> kind.slo().equals(slo), Usage::good);
    if (objective == null) {
      return new ErrorBudget(slo, null, eligible, bad, null, null);
    }
    // In decimal, because 1 - 0.99 is not 0.01 in binary.
    double allowed =
        BigDecimal.ONE
            .subtract(BigDecimal.valueOf(objective))
            .multiply(BigDecimal.valueOf(eligible))
            .doubleValue();
    return new ErrorBudget(slo, objective, eligible, bad, allowed, bad / allowed);
  }

  private static long sum(
      List<Usage> usage, Predicate<Usage.Kind> wanted, Function<Usage, Long> figure) {
    return usage.stream().filter(each -> wanted.test(each.kind())).mapToLong(figure::apply).sum();
  }
}
