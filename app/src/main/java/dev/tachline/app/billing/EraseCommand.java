package dev.tachline.app.billing;

import dev.tachline.sinks.billing.Erasure;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Erases a tenant, or shows what that would remove. */
@Command(
    name = "erase",
    sortOptions = false,
    description = "Erase a tenant's data for good. Needs an admin's key.")
// Picocli fills in the annotated fields, and Arguments reads them by name.
@SuppressWarnings({"NullAway.Init", "UnusedVariable"})
public final class EraseCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--tenant", paramLabel = "NAME", description = "Its exact name, not a pattern.")
  private String tenant;

  @Option(names = "--confirm", description = "Do it. Without this, only show what would go.")
  private boolean confirm;

  @Option(names = "--with-invoices", description = "Also erase its closed invoices.")
  private boolean withInvoices;

  @Option(
      names = "--allow-unbilled",
      description = "Write off usage and credits that are not yet invoiced.")
  private boolean allowUnbilled;

  @Option(names = "--readmit", description = "Let a new tenant have this erased name instead.")
  private boolean readmit;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "With --readmit: when the new tenant began, if that was not now.")
  private String from;

  @Option(names = "--json", description = "Print JSON instead of a table.")
  private boolean json;

  @Mixin private DeskOptions books;

  @Override
  public Integer call() throws IOException {
    Arguments.require(spec, "--tenant", "acme");
    if (readmit) {
      Arguments.forbid(spec, "with --readmit", "--confirm", "--with-invoices", "--allow-unbilled");
    } else {
      Arguments.forbid(spec, "without --readmit", "--from");
    }
    Map<String, @Nullable Object> query =
        Arguments.of(
            spec, "--tenant", "--confirm", "--with-invoices", "--allow-unbilled", "--from");
    Erasure erasure;
    try (Desk desk = books.open(confirm || readmit)) {
      erasure =
          desk.ask("POST", readmit ? EraseRoutes.READMIT : EraseRoutes.PATH, query, Erasure.class);
    }
    spec.commandLine().getOut().append(json ? Format.json(erasure) : text(erasure)).flush();
    if (!erasure.changed()) {
      books.say("This is a preview. To erase for good, add --confirm.");
    }
    return 0;
  }

  private String text(Erasure erasure) {
    if (readmit) {
      return Plain.line(
              "%s is stored again, for requests that finish from %s on."
                  .formatted(erasure.tenant(), erasure.readmittedFrom()))
          + "\n";
    }
    List<Map.Entry<String, String>> facts = new ArrayList<>();
    facts.add(Map.entry("Requests", Words.count(erasure.requests())));
    facts.add(Map.entry("Rows of summaries", Words.count(erasure.summaryRows())));
    facts.add(Map.entry("Rows of the ledger", Words.count(erasure.ledgerRows())));
    facts.add(Map.entry("Dead letters", Words.count(erasure.deadLetters())));
    facts.add(Map.entry("Not invoiced", unbilled(erasure.unbilled())));
    facts.add(Map.entry("Invoices erased", listed(erasure.invoicesErased())));
    facts.add(Map.entry("Invoices kept", listed(erasure.invoicesKept())));
    if (erasure.erasedAt() != null) {
      facts.add(
          Map.entry("Erased at", erasure.erasedAt().truncatedTo(ChronoUnit.SECONDS).toString()));
      facts.add(Map.entry("Dropped since", Words.requests(erasure.droppedRequests())));
    }
    if (erasure.readmittedFrom() != null) {
      facts.add(Map.entry("Readmitted from", erasure.readmittedFrom().toString()));
    }
    String title = (erasure.changed() ? "Erased " : "Would erase ") + erasure.tenant();
    return SheetText.of(List.of(new Sheet(title, facts, erasure.notes(), List.of(), List.of())));
  }

  private static String unbilled(Erasure.Unbilled unbilled) {
    List<String> parts = new ArrayList<>();
    if (unbilled.requests() > 0) {
      parts.add(Words.requests(unbilled.requests()));
    }
    unbilled
        .amounts()
        .forEach((currency, amount) -> parts.add(Words.amount(amount) + " " + currency));
    if (unbilled.unpricedRequests() > 0) {
      parts.add(Words.count(unbilled.unpricedRequests()) + " with no price");
    }
    if (unbilled.credits() > 0) {
      parts.add(unbilled.credits() + (unbilled.credits() == 1 ? " credit" : " credits"));
    }
    return listed(parts);
  }

  private static String listed(List<String> items) {
    return items.isEmpty() ? "none" : String.join(", ", items);
  }
}
