package dev.tachline.app.billing;

import dev.tachline.core.billing.Credit;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Records, lists and takes back credits. */
@Command(
    name = "credit",
    sortOptions = false,
    description = "Record a credit on a tenant's invoice, with its reason.")
// Picocli fills in the annotated fields, and Arguments reads them by name.
@SuppressWarnings({"NullAway.Init", "UnusedVariable"})
public final class CreditCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--tenant", paramLabel = "NAME", description = "Who gets it.")
  private String tenant;

  @Option(
      names = "--month",
      paramLabel = "YYYY-MM",
      description = "Its invoice. If that is closed, the next.")
  private String month;

  @Option(
      names = "--amount",
      paramLabel = "AMOUNT",
      description = "What is taken off, as in 12.50.")
  private String amount;

  @Option(names = "--reason", paramLabel = "TEXT", description = "Shown on the invoice.")
  private String reason;

  @Option(names = "--currency", paramLabel = "CODE", description = "Default: that of the prices.")
  private String currency;

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "Your own, such as a ticket's. A repeat then counts once.")
  private String id;

  @Option(names = "--list", description = "List credits instead.")
  private boolean list;

  @Option(
      names = "--withdraw",
      description = "Take back the credit with --id, unless it is invoiced.")
  private boolean withdraw;

  @Option(names = "--json", description = "Print JSON instead of a table.")
  private boolean json;

  @Mixin private DeskOptions books;

  @Override
  public Integer call() throws IOException {
    checkUsage();
    Map<String, @Nullable Object> query =
        Arguments.of(spec, "--tenant", "--month", "--amount", "--reason", "--currency", "--id");
    CreditRoutes.Answer answer;
    try (Desk desk = books.open(!list)) {
      String path = withdraw ? CreditRoutes.WITHDRAW : CreditRoutes.PATH;
      answer = desk.ask(list ? "GET" : "POST", path, query, CreditRoutes.Answer.class);
    }
    Sheet.Grid grid =
        new Sheet.Grid(
            5,
            List.of("Id", "Tenant", "Month", "Reason", "State", "Amount"),
            answer.credits().stream().map(CreditCommand::row).toList(),
            false);
    Sheet sheet = new Sheet("Credits", List.of(), List.of(), List.of(grid), List.of());
    spec.commandLine()
        .getOut()
        .append(json ? Format.json(answer) : SheetText.of(List.of(sheet)))
        .flush();
    return 0;
  }

  private void checkUsage() {
    if (list) {
      Arguments.forbid(
          spec, "with --list", "--amount", "--reason", "--currency", "--id", "--withdraw");
    } else if (withdraw) {
      Arguments.forbid(
          spec, "with --withdraw", "--tenant", "--month", "--amount", "--reason", "--currency");
      Arguments.require(spec, "--id", "TICKET-42");
    } else {
      Arguments.require(spec, "--tenant", "acme");
      Arguments.require(spec, "--month", "2026-03");
      Arguments.require(spec, "--amount", "12.50");
      Arguments.require(spec, "--reason", "'Outage on 2 March'");
    }
  }

  private static List<String> row(Credit credit) {
    String state = credit.invoice() == null ? "not yet invoiced" : "on " + credit.invoice();
    return List.of(
        credit.id(),
        credit.tenant(),
        credit.month().toString(),
        credit.reason(),
        credit.withdrawnAt() == null ? state : "withdrawn",
        Words.amount(credit.amount()) + " " + credit.currency());
  }
}
