package dev.tachline.app.billing;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.billing.Credit;
import dev.tachline.sinks.billing.BillingJson;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.Credits;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;

/** The routes under {@code /api/v1/credits}. */
final class CreditRoutes {
  static final String PATH = "/api/v1/credits";
  static final String WITHDRAW = PATH + "/withdraw";

  private final Credits credits;

  /** What each of these routes answers. */
  record Answer(List<Credit> credits) {}

  CreditRoutes(Books books) {
    credits = new Credits(books);
  }

  List<Endpoint> endpoints() {
    return List.of(
        Endpoint.get(PATH, Access.TENANTS, "Credits, oldest first.")
            .takes("tenant", "month")
            .answer(this::list),
        Endpoint.post(PATH, Access.ADMINS, "Record a credit.")
            .takes("tenant", "month", "amount", "reason", "currency", "id")
            .answer(Parameters.refusing(this::record)),
        Endpoint.post(WITHDRAW, Access.ADMINS, "Take back a credit that is not yet invoiced.")
            .takes("id")
            .answer(
                Parameters.refusing(
                    call -> reply(List.of(credits.withdraw(Parameters.required(call, "id")))))));
  }

  private Reply list(Call call) {
    String month = call.text("month");
    return reply(credits.list(call.text("tenant"), month == null ? null : Parameters.month(month)));
  }

  private Reply record(Call call) throws IOException {
    Parameters.requireNoBody(call);
    String amount = Parameters.required(call, "amount");
    if (!amount.matches("-?[0-9]{1,30}(\\.[0-9]{1,30})?")) {
      throw new IllegalArgumentException(
          "amount (\"" + amount + "\") is not a plain number, such as 1250.50.");
    }
    Credits.Request request =
        new Credits.Request(
            call.text("id"),
            Parameters.required(call, "tenant"),
            Parameters.month(Parameters.required(call, "month")),
            call.text("currency"),
            new BigDecimal(amount),
            Parameters.required(call, "reason"));
    return reply(List.of(credits.record(request)));
  }

  private static Reply reply(List<Credit> found) {
    return Reply.json(BillingJson.tree(new Answer(found)));
  }
}
