package dev.tachline.core.billing;

import dev.tachline.core.event.Micros;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Price;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Turns one tenant's usage and credits into draft invoices, one for each currency. */
public final class Drafter {
  private final String tenant;
  private final BillingCalendar.Sweep sweep;
  private final boolean finalInvoice;
  private final Terms terms;
  private final Map<String, Sheet> sheets = new TreeMap<>();

  private record Quantity(long tokens, long estimated) {
    Quantity plus(Quantity other) {
      return new Quantity(tokens + other.tokens, estimated + other.estimated);
    }
  }

  private record MonthAndModel(YearMonth month, String model) {}

  /** All that is in one currency. */
  private static final class Sheet {
    final Map<LineKey, Quantity> quantities = new TreeMap<>(LineKey.ORDER);
    final Map<MonthAndModel, Usage> unpriced =
        new TreeMap<>(
            Comparator.comparing(MonthAndModel::month).thenComparing(MonthAndModel::model));
    final List<Credit> credits = new ArrayList<>();
    long requests;
    long estimatedRequests;
  }

  public Drafter(String tenant, BillingCalendar.Sweep sweep, boolean finalInvoice, Terms terms) {
    this.tenant = tenant;
    this.sweep = sweep;
    this.finalInvoice = finalInvoice;
    this.terms = terms;
  }

  /** Adds usage that is not yet invoiced, from a month of the sweep. */
  public void add(YearMonth month, Usage usage) {
    Usage.Kind kind = usage.kind();
    Price price = kind.charge().price();
    if (kind.charge().unpriced()) {
      sheet(terms.currency())
          .unpriced
          .merge(new MonthAndModel(month, kind.model()), usage, Usage::plus);
    } else if (price != null) {
      Sheet sheet = sheet(price.currency());
      sheet.requests += usage.requests();
      sheet.estimatedRequests += kind.estimated() ? usage.requests() : 0;
      for (TokenClass tokenClass : TokenClass.values()) {
        long tokens = tokenClass.of(usage.tokens());
        sheet.quantities.merge(
            LineKey.of(month, kind.model(), price, tokenClass),
            new Quantity(tokens, kind.estimated() ? tokens : 0),
            Quantity::plus);
      }
    }
  }

  public void add(Credit credit) {
    sheet(credit.currency()).credits.add(credit);
  }

  /** None when there is nothing to bill. */
  public List<Invoice> drafts() {
    return sheets.entrySet().stream()
        .map(sheet -> draft(sheet.getKey(), sheet.getValue()))
        .filter(draft -> !draft.lines().isEmpty() || !draft.unpriced().isEmpty())
        .toList();
  }

  private Sheet sheet(String currency) {
    return sheets.computeIfAbsent(currency, absent -> new Sheet());
  }

  private Invoice draft(String currency, Sheet sheet) {
    List<InvoiceLine> lines = new ArrayList<>();
    sheet.quantities.forEach(
        (key, quantity) -> {
          if (quantity.tokens() != 0) {
            lines.add(line(lines.size() + 1, key, quantity, currency));
          }
        });
    sheet.credits.forEach(credit -> lines.add(line(lines.size() + 1, credit)));
    List<Invoice.Unpriced> unpriced = new ArrayList<>();
    sheet.unpriced.forEach(
        (key, usage) -> {
          if (usage.requests() != 0) {
            unpriced.add(
                new Invoice.Unpriced(key.month(), key.model(), usage.requests(), usage.tokens()));
          }
        });
    return new Invoice(
        null,
        Invoice.State.DRAFT,
        terms.settings().issuer(),
        tenant,
        tenant.equals(Identity.UNKNOWN),
        sweep.own().month(),
        terms.settings().timeZone(),
        Micros.toInstant(sweep.own().fromMicros()),
        Micros.toInstant(sweep.untilMicros()),
        finalInvoice,
        null,
        currency,
        List.copyOf(lines),
        List.copyOf(unpriced),
        sheet.requests,
        sheet.estimatedRequests,
        unpriced.stream().mapToLong(Invoice.Unpriced::requests).sum(),
        Money.exact(sum(lines, InvoiceLine::exactAmount)),
        sum(lines, InvoiceLine::amount).setScale(Money.decimals(currency)));
  }

  private InvoiceLine line(int number, LineKey key, Quantity quantity, String currency) {
    boolean late = !key.month().equals(sweep.own().month());
    BigDecimal exact = Money.cost(quantity.tokens(), key.ratePerMillion());
    return new InvoiceLine(
        number,
        late ? InvoiceLine.Kind.CORRECTION : InvoiceLine.Kind.USAGE,
        key.month(),
        (late ? "Correction to " + key.month() + ": " : "") + key.describe(),
        key.model(),
        key.priceRule(),
        key.tierAboveInputTokens(),
        key.tokenClass(),
        quantity.tokens(),
        quantity.estimated(),
        key.ratePerMillion(),
        null,
        exact,
        Money.round(exact, currency));
  }

  private static InvoiceLine line(int number, Credit credit) {
    BigDecimal amount = credit.amount().negate();
    return new InvoiceLine(
        number,
        InvoiceLine.Kind.CREDIT,
        credit.month(),
        "Credit: " + credit.reason(),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        credit.id(),
        Money.exact(amount),
        Money.round(amount, credit.currency()));
  }

  private static BigDecimal sum(List<InvoiceLine> lines, Function<InvoiceLine, BigDecimal> figure) {
    return lines.stream().map(figure).reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
