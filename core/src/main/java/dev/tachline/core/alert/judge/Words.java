package dev.tachline.core.alert.judge;

import dev.tachline.core.alert.Subject;
import dev.tachline.core.event.Micros;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.StringJoiner;

/** Figures and names as they stand in an alert's sentence. */
final class Words {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Words() {}

  static String number(double value) {
    return BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  static String percent(double share) {
    return BigDecimal.valueOf(share)
            .movePointRight(2)
            .round(new MathContext(4))
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }

  static String span(Duration length) {
    return span((double) Micros.of(length));
  }

  static String span(double micros) {
    if (micros < 1e6) {
      return number(micros / 1e3) + " ms";
    }
    if (micros < 60e6) {
      return number(micros / 1e6) + " s";
    }
    return micros < 3600e6 ? number(micros / 60e6) + " min" : number(micros / 3600e6) + " h";
  }

  /** As in "llama on node a for tenant acme". */
  static String of(Subject subject) {
    StringJoiner text = new StringJoiner(" ");
    if (subject.model() != null) {
      text.add(subject.model());
    }
    if (subject.node() != null) {
      text.add((subject.model() == null ? "node " : "on node ") + subject.node());
    }
    if (subject.tenant() != null) {
      text.add((text.length() == 0 ? "tenant " : "for tenant ") + subject.tenant());
    }
    return text.length() == 0 ? "all models" : text.toString();
  }
}
