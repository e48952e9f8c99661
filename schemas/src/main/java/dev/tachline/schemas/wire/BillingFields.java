package dev.tachline.schemas.wire;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.TokenCounts;
import java.io.IOException;
import java.util.List;

/** The fields that request and usage records share. */
final class BillingFields {
  static final List<Status> STATUSES =
      List.of(
          Status.OK, Status.ERROR, Status.CANCELLED, Status.THROTTLED, Status.INVALID, Status.LOST);

  private BillingFields() {}

  static void writeTokens(AvroOutput out, TokenCounts tokens) throws IOException {
    out.number(tokens.input());
    out.number(tokens.cachedInput());
    out.number(tokens.cacheWrite());
    out.number(tokens.output());
    out.number(tokens.reasoning());
  }

  static TokenCounts readTokens(AvroInput in) throws IOException {
    return new TokenCounts(in.number(), in.number(), in.number(), in.number(), in.number());
  }

  static void writeCharge(AvroOutput out, Charge charge, TokenCounts tokens) throws IOException {
    out.flag(charge.billable());
    out.optional(charge.price(), BillingFields::writePrice);
    out.optional(charge.amountFor(tokens), AvroOutput::decimal);
  }

  static Charge readCharge(AvroInput in) throws IOException {
    Charge charge = new Charge(in.flag(), in.present() ? readPrice(in) : null);
    // The cost is for other readers: it follows from the rates and the tokens.
    in.optionalText();
    return charge;
  }

  private static void writePrice(AvroOutput out, Price price) throws IOException {
    out.text(price.rule());
    out.optionalNumber(price.tierAboveInputTokens());
    out.text(price.currency());
    Rates rates = price.perMillion();
    out.decimal(rates.input());
    out.decimal(rates.cachedInput());
    out.decimal(rates.cacheWrite());
    out.decimal(rates.output());
    out.decimal(rates.reasoning());
  }

  private static Price readPrice(AvroInput in) throws IOException {
    return new Price(
        in.text(),
        in.optionalNumber(),
        in.text(),
        new Rates(in.decimal(), in.decimal(), in.decimal(), in.decimal(), in.decimal()));
  }
}
