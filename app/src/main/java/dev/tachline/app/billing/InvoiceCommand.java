package dev.tachline.app.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.billing.Invoice;
import dev.tachline.sinks.billing.Invoicing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Drafts, closes and explains a month's invoices. */
@Command(
    name = "invoice",
    sortOptions = false,
    description = "Draft a month's invoices, close it, or export the requests behind a line.")
// Picocli fills in the annotated fields, and Arguments reads them by name.
@SuppressWarnings({"NullAway.Init", "UnusedVariable"})
public final class InvoiceCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--month", paramLabel = "YYYY-MM", description = "In the billing time zone.")
  private String month;

  @Option(names = "--tenant", paramLabel = "NAME", description = "Default: all of them.")
  private String tenant;

  @Option(names = "--close", description = "Number the drafts, and fix them for good.")
  private boolean close;

  @Option(names = "--allow-early", description = "Close a month that is not over.")
  private boolean allowEarly;

  @Option(names = "--allow-lag", description = "Close while the pipeline is behind or stopped.")
  private boolean allowLag;

  @Option(names = "--allow-unpriced", description = "Close without the usage that has no price.")
  private boolean allowUnpriced;

  @Option(names = "--final", description = "The tenant leaves: end its month now, or at --until.")
  private boolean leaves;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "A date or an RFC 3339 time. Not included.")
  private String until;

  @Option(
      names = "--requests",
      description = "Export the requests behind a tenant's invoice, as CSV or JSON.")
  private boolean requests;

  @Option(
      names = "--line",
      paramLabel = "N",
      description = "Export the requests behind this line only.")
  private @Nullable String line;

  @Option(
      names = "--currency",
      paramLabel = "CODE",
      description = "Which invoice to export, if there are several.")
  private String currency;

  @Option(
      names = "--partial",
      description = "Export even if some requests are past the dispute period.")
  private boolean partial;

  @Option(names = "--list", description = "List the closed invoices of every month.")
  private boolean list;

  @Mixin private OutputOptions output;
  @Mixin private DeskOptions books;

  @Override
  public Integer call() throws IOException {
    boolean exports = requests || line != null;
    if (!close) {
      Arguments.forbid(spec, "without --close", "--allow-early", "--allow-lag", "--allow-unpriced");
    }
    if (!exports) {
      Arguments.forbid(spec, "without --requests or --line", "--currency", "--partial");
    }
    if (list) {
      list();
    } else {
      Arguments.require(spec, "--month", "2026-03");
      Map<String, @Nullable Object> query =
          Arguments.of(spec, "--month", "--tenant", "--final", "--until");
      if (exports) {
        export(query);
      } else {
        show(query);
      }
    }
    return 0;
  }

  private void show(Map<String, @Nullable Object> query) throws IOException {
    // Checked first, since a closing cannot be undone.
    Format format = output.format(Format.TABLE);
    query.putAll(Arguments.of(spec, "--allow-early", "--allow-lag", "--allow-unpriced"));
    Invoicing.Month found;
    try (Desk desk = books.open(close)) {
      found =
          desk.ask(
              close ? "POST" : "GET",
              close ? InvoiceRoutes.CLOSE : InvoiceRoutes.PATH,
              query,
              Invoicing.Month.class);
    }
    output.write(
        found.invoices(),
        InvoiceCommand::fileName,
        (form, some) -> form.invoices(found.month(), some));
    if (found.invoices().isEmpty()) {
      books.say("There is no invoice for " + found.month() + ": nothing to bill.");
    }
    for (Invoice invoice : found.invoices()) {
      if (format == Format.FOCUS && invoice.unpricedRequests() > 0) {
        books.say(
            "FOCUS has no row for unpriced usage. Left out for %s: %s."
                .formatted(invoice.tenant(), Words.requests(invoice.unpricedRequests())));
      }
    }
    found.notes().forEach(books::say);
  }

  private void export(Map<String, @Nullable Object> query) throws IOException {
    Arguments.forbid(spec, "when exporting requests", "--close", "--html", "--out-dir");
    query.putAll(Arguments.of(spec, "--line", "--currency", "--partial"));
    query.put("format", output.format(Format.CSV).name().toLowerCase(Locale.ROOT));
    try (Desk desk = books.open(close);
        TextStream out = new TextStream(spec.commandLine().getOut())) {
      desk.call("GET", InvoiceRoutes.REQUESTS, query, out);
    }
  }

  private void list() throws IOException {
    Arguments.forbid(
        spec,
        "with --list",
        "--month",
        "--close",
        "--final",
        "--until",
        "--requests",
        "--line",
        "--html",
        "--out-dir");
    Format format = output.format(Format.TABLE);
    List<Invoice> all = new ArrayList<>();
    Map<String, @Nullable Object> query = Arguments.of(spec, "--tenant");
    try (Desk desk = books.open(close)) {
      do {
        InvoiceRoutes.Page page =
            desk.ask("GET", InvoiceRoutes.CLOSED, query, InvoiceRoutes.Page.class);
        all.addAll(page.invoices());
        query.put("cursor", page.nextCursor());
      } while (query.get("cursor") != null);
    }
    String text =
        switch (format) {
          case JSON -> Format.json(Map.of("invoices", all));
          case TABLE -> SheetText.of(List.of(InvoiceSheet.list(all)));
          case HTML -> SheetHtml.of("Closed invoices", List.of(InvoiceSheet.list(all)));
          case CSV -> InvoiceCsv.of(all);
          case FOCUS -> FocusCsv.of(all);
        };
    spec.commandLine().getOut().append(text).flush();
  }

  private static String fileName(Invoice invoice) {
    String number = requireNonNullElse(invoice.number(), "draft." + invoice.currency());
    return String.join(
        ".",
        invoice.month().toString(),
        OutputOptions.inFileName(invoice.tenant()),
        number.replaceAll("[^\\w.-]", "_"));
  }
}
