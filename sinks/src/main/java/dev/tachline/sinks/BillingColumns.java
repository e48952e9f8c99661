package dev.tachline.sinks;

import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.TokenCounts;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The token and price columns that requests and usage have in common. */
final class BillingColumns {
  private static final int RATES_AND_COST = 6;

  private BillingColumns() {}

  static void writeTokens(RowWriter row, TokenCounts tokens) throws SQLException {
    row.int64(tokens.input()).int64(tokens.cachedInput()).int64(tokens.cacheWrite());
    row.int64(tokens.output()).int64(tokens.reasoning());
  }

  static void writeCharge(RowWriter row, Charge charge, TokenCounts tokens) throws SQLException {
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

  static TokenCounts readTokens(ResultSet row) throws SQLException {
    return new TokenCounts(
        row.getLong("input_tokens"),
        row.getLong("cached_input_tokens"),
        row.getLong("cache_write_tokens"),
        row.getLong("output_tokens"),
        row.getLong("reasoning_tokens"));
  }

  static Charge readCharge(ResultSet row) throws SQLException {
    String rule = row.getString("price_rule");
    if (rule == null) {
      return new Charge(row.getBoolean("billable"), null);
    }
    Rates rates =
        new Rates(
            new BigDecimal(row.getString("input_rate")),
            new BigDecimal(row.getString("cached_input_rate")),
            new BigDecimal(row.getString("cache_write_rate")),
            new BigDecimal(row.getString("output_rate")),
            new BigDecimal(row.getString("reasoning_rate")));
    return new Charge(
        row.getBoolean("billable"),
        new Price(
            rule,
            Sql.optionalLong(row, "tier_above_input_tokens"),
            row.getString("currency"),
            rates));
  }
}
