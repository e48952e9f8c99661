package dev.tachline.sinks;

import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.sinks.sql.Row;
import dev.tachline.sinks.sql.RowWriter;
import java.sql.SQLException;

/** The token and price columns that requests and usage have in common. */
public final class BillingColumns {
  private static final int RATES_AND_COST = 6;

  private BillingColumns() {}

  public static void writeTokens(RowWriter row, TokenCounts tokens) throws SQLException {
    row.int64(tokens.input()).int64(tokens.cachedInput()).int64(tokens.cacheWrite());
    row.int64(tokens.output()).int64(tokens.reasoning());
  }

  public static void writeCharge(RowWriter row, Charge charge, TokenCounts tokens)
      throws SQLException {
    row.bool(charge.billable());
    Price price = charge.price();
    if (price == null) {
      row.text(null).int64(null).text(null);
      for (int i = 0; i < RATES_AND_COST; i++) {
        row.money(null);
      }
      return;
    }
    Rates rates = price.perMillion();
    row.text(price.rule()).int64(price.tierAboveInputTokens()).text(price.currency());
    row.money(rates.input()).money(rates.cachedInput()).money(rates.cacheWrite());
    row.money(rates.output()).money(rates.reasoning()).money(rates.costOf(tokens));
  }

  public static TokenCounts readTokens(Row row) throws SQLException {
    return new TokenCounts(
        row.int64("input_tokens"),
        row.int64("cached_input_tokens"),
        row.int64("cache_write_tokens"),
        row.int64("output_tokens"),
        row.int64("reasoning_tokens"));
  }

  public static Charge readCharge(Row row) throws SQLException {
    String rule = row.optionalText("price_rule");
    if (rule == null) {
      return new Charge(row.bool("billable"), null);
    }
    Rates rates =
        new Rates(
            row.money("input_rate"),
            row.money("cached_input_rate"),
            row.money("cache_write_rate"),
            row.money("output_rate"),
            row.money("reasoning_rate"));
    return new Charge(
        row.bool("billable"),
        new Price(rule, row.optionalInt64("tier_above_input_tokens"), row.text("currency"), rates));
  }
}
