package dev.tachline.core.state;

import dev.tachline.core.request.Amounts;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import java.math.BigDecimal;
import java.util.List;

/** A charge in saved state. */
public final class ChargeState {
  private ChargeState() {}

  public static void write(StateWriter out, Charge charge) {
    Price price = charge.price();
    out.flag(charge.billable());
    out.flag(price != null);
    if (price != null) {
      out.text(price.rule());
      out.optionalNumber(price.tierAboveInputTokens());
      out.text(price.currency());
      Rates rates = price.perMillion();
      for (BigDecimal rate :
          List.of(
              rates.input(),
              rates.cachedInput(),
              rates.cacheWrite(),
              rates.output(),
              rates.reasoning())) {
        out.text(rate.toString());
      }
    }
  }

  public static Charge read(StateReader in) {
    boolean billable = in.flag();
    if (!in.flag()) {
      return new Charge(billable, null);
    }
    return new Charge(
        billable,
        new Price(
            in.text(),
            in.optionalNumber(),
            in.text(),
            new Rates(rate(in), rate(in), rate(in), rate(in), rate(in))));
  }

  private static BigDecimal rate(StateReader in) {
    return Amounts.parse(in.text());
  }
}
