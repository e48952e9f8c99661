package dev.tachline.app.billing;

import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.sinks.billing.BillingRefusal;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Reads what billing's routes are given. A bad value throws IllegalArgumentException. */
final class Parameters {
  private Parameters() {}

  static String required(Call call, String name) {
    String text = call.text(name);
    if (text == null) {
      throw new IllegalArgumentException(name + " is missing.");
    }
    return text;
  }

  static YearMonth month(String text) {
    if (!text.matches("(19[7-9]\\d|[2-9]\\d{3})-(0[1-9]|1[0-2])")) {
      throw new IllegalArgumentException(
          "month (\"" + text + "\") is not a month, such as 2026-03.");
    }
    return YearMonth.parse(text);
  }

  /** The parameter {@code month}, or the present one. */
  static YearMonth month(Call call, ZoneId zone, Instant now) {
    String text = call.text("month");
    return text == null ? YearMonth.from(now.atZone(zone)) : month(text);
  }

  /** A time, or a date for its first instant in the billing time zone. */
  static @Nullable Instant time(Call call, String name, ZoneId zone) {
    String text = call.text(name);
    if (text == null || !text.matches("\\d{4}-\\d\\d-\\d\\d")) {
      return call.time(name);
    }
    try {
      return LocalDate.parse(text).atStartOfDay(zone).toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          name + " (\"" + text + "\") is not a day of the calendar.", e);
    }
  }

  /** A body that is ignored could close a month for every tenant when it names only one. */
  static void requireNoBody(Call call) throws IOException {
    if (!call.jsonBody().isEmpty()) {
      throw new IllegalArgumentException(
          "This route takes its parameters in the query, and no body.");
    }
  }

  /** Answers 409 for what cannot be done as things stand. */
  static Endpoint.Answer refusing(Endpoint.Answer answer) {
    return call -> {
      try {
        return answer.to(call);
      } catch (BillingRefusal e) {
        throw refusal(e);
      }
    };
  }

  static Refusal refusal(BillingRefusal cause) {
    return new Refusal(409, String.valueOf(cause.getMessage()));
  }
}
