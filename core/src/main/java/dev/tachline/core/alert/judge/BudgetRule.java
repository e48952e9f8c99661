package dev.tachline.core.alert.judge;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.fleet.Roster;
import dev.tachline.core.alert.report.Digest;
import dev.tachline.core.alert.report.Spend;
import dev.tachline.core.event.Micros;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A tenant's spend against its monthly budget. Every tenant's is kept, so that a budget set in
 * mid-month counts the whole month.
 */
final class BudgetRule extends Rule {
  private static final int MAX_ACCOUNTS = 100_000;

  /** A forecast from less than this would take one afternoon for the whole month. */
  private static final Duration MIN_OBSERVED = Duration.ofDays(1);

  /** A firing forecast goes on down to this share of the budget. */
  private static final BigDecimal KEEP_SHARE = new BigDecimal("0.95");

  private final AlertRules rules;
  private final String currency;
  private final Roster<Account> accounts;

  private static final class Account {
    private Spend spend = new Spend(BigDecimal.ZERO, Long.MAX_VALUE);
  }

  BudgetRule(AlertRules rules, String currency, Runnable overflowed) {
    super(Duration.ofMinutes(1), Alert.Kind.BUDGET_FORECAST, Alert.Kind.BUDGET_EXCEEDED);
    this.rules = rules;
    this.currency = currency;
    this.accounts =
        new Roster<>(
            MAX_ACCOUNTS,
            Account::new,
            entry -> importance(entry.getKey(), entry.getValue()),
            overflowed);
  }

  /** Tenants with no budget go first, and then those that are furthest from theirs. */
  private double importance(Subject subject, Account account) {
    double spent = account.spend.amount().doubleValue();
    return budgetOf(subject)
        .map(budget -> spent / budget.monthly().doubleValue())
        .orElse(-1 / (1 + Math.abs(spent)));
  }

  private Optional<AlertRules.Budget> budgetOf(Subject account) {
    return rules.budgets().stream()
        .filter(budget -> budget.covers(requireNonNull(account.tenant())))
        .findFirst();
  }

  @Override
  List<Breach> breaches(Moment moment, Book book) {
    if (rules.budgets().isEmpty()) {
      return List.of();
    }
    YearMonth month = monthOf(moment.nowMicros());
    String period = Spend.periodOf(month, currency);
    List<Map.Entry<Subject, Account>> current =
        accounts.all().entrySet().stream()
            .filter(entry -> period.equals(entry.getKey().rule()))
            .toList();
    // The pipeline may have started in mid-month, and knows of no spend before its first.
    long fromMicros =
        current.stream().mapToLong(entry -> entry.getValue().spend.firstMicros()).min().orElse(0);
    long endMicros = Micros.of(month.plusMonths(1).atDay(1).atStartOfDay(rules.zone()).toInstant());
    List<Breach> breaches = new ArrayList<>();
    for (Map.Entry<Subject, Account> entry : current) {
      BigDecimal spent = entry.getValue().spend.amount();
      BigDecimal forecast =
          fromMicros > moment.ago(MIN_OBSERVED)
              ? null
              : spent
                  .multiply(BigDecimal.valueOf(endMicros - fromMicros))
                  .divide(
                      BigDecimal.valueOf(moment.nowMicros() - fromMicros), MathContext.DECIMAL64);
      Subject subject = new Subject(month.toString(), null, null, entry.getKey().tenant());
      budgetOf(subject)
          .ifPresent(budget -> judge(subject, budget, spent, forecast, book, breaches));
    }
    return breaches;
  }

  private void judge(
      Subject subject,
      AlertRules.Budget budget,
      BigDecimal spent,
      @Nullable BigDecimal forecast,
      Book book,
      List<Breach> breaches) {
    BigDecimal monthly = budget.monthly();
    boolean exceeded = spent.compareTo(monthly) > 0;
    if (exceeded) {
      breaches.add(
          new Breach(
              new AlertKey(Alert.Kind.BUDGET_EXCEEDED, budget.severity(), subject),
              Duration.ZERO,
              true,
              () -> facts(subject, monthly, spent, null)));
    }
    // A forecast that came true stays: to resolve it would read as good news.
    AlertKey key = new AlertKey(Alert.Kind.BUDGET_FORECAST, Alert.Severity.TICKET, subject);
    if (forecast != null
        && forecast.compareTo(book.isFiring(key) ? monthly.multiply(KEEP_SHARE) : monthly) > 0) {
      breaches.add(
          new Breach(
              key,
              Duration.ofMinutes(1),
              !exceeded,
              () -> facts(subject, monthly, spent, forecast)));
    }
  }

  private Facts facts(
      Subject subject, BigDecimal budget, BigDecimal spent, @Nullable BigDecimal forecast) {
    Map<String, BigDecimal> amounts = new HashMap<>(Map.of("budget", budget, "spent", spent));
    String course = "over";
    if (forecast != null) {
      amounts.put("forecast", forecast.setScale(2, RoundingMode.UP));
      course = "and is on course for " + money(forecast.setScale(2, RoundingMode.UP)) + ", over";
    }
    amounts.replaceAll(
        (name, amount) -> new BigDecimal(amount.stripTrailingZeros().toPlainString()));
    String summary =
        "Tenant %s has spent %s in %s, %s its budget of %s."
            .formatted(subject.tenant(), money(spent), subject.rule(), course, money(budget));
    return new Facts(
        summary,
        Map.of("spent_share", spent.doubleValue() / budget.doubleValue()),
        amounts,
        currency,
        Map.of(),
        0,
        null,
        null);
  }

  private String money(BigDecimal amount) {
    BigDecimal exact = amount.stripTrailingZeros();
    return exact.setScale(Math.max(2, exact.scale())).toPlainString() + " " + currency;
  }

  @Override
  boolean hasExpired(AlertKey key, Moment moment) {
    boolean stillSet =
        budgetOf(key.subject())
            .filter(
                budget ->
                    key.kind() == Alert.Kind.BUDGET_FORECAST || budget.severity() == key.severity())
            .isPresent();
    return !stillSet || !monthOf(moment.nowMicros()).toString().equals(key.subject().rule());
  }

  private YearMonth monthOf(long timeMicros) {
    return YearMonth.from(Micros.toInstant(timeMicros).atZone(rules.zone()));
  }

  @Override
  void add(Digest digest, Moment moment) {
    String month = monthOf(moment.nowMicros()).toString();
    digest
        .spend()
        .forEach(
            (subject, more) -> {
              if (!isBefore(subject, month)) {
                Account account = accounts.of(subject);
                account.spend = account.spend.plus(more);
              }
            });
  }

  @Override
  void age(long nowMicros) {
    String month = monthOf(nowMicros).toString();
    accounts.all().keySet().removeIf(subject -> isBefore(subject, month));
  }

  /** A period begins with its month, and months sort as text. */
  private static boolean isBefore(Subject account, String month) {
    return requireNonNull(account.rule()).compareTo(month) < 0;
  }

  @Override
  void write(StateWriter out) {
    accounts.write(out, (account, to) -> account.spend.write(to));
  }

  @Override
  void read(StateReader in) {
    accounts.read(in, (account, from) -> account.spend = Spend.read(from));
  }
}
