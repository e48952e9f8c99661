package dev.tachline.core.alert.report;

import dev.tachline.core.request.Amounts;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.math.BigDecimal;
import java.time.YearMonth;

/**
 * Exact cost within one month.
 *
 * @param firstMicros the start of the earliest window that it covers
 */
public record Spend(BigDecimal amount, long firstMicros) {
  /** What stands for the rule in a spend's subject. */
  public static String periodOf(YearMonth month, String currency) {
    return month + " " + currency;
  }

  public Spend plus(Spend other) {
    return new Spend(amount.add(other.amount), Math.min(firstMicros, other.firstMicros));
  }

  public void write(StateWriter out) {
    out.text(amount.toString());
    out.number(firstMicros);
  }

  public static Spend read(StateReader in) {
    return new Spend(Amounts.parse(in.text()), in.number());
  }
}
