package dev.tachline.app.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.billing.Invoice;
import dev.tachline.sinks.billing.Backing;
import dev.tachline.sinks.billing.BackingExport;
import dev.tachline.sinks.billing.BillingJson;
import dev.tachline.sinks.billing.BillingRefusal;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.InvoiceQuery;
import dev.tachline.sinks.billing.Invoicing;
import dev.tachline.sinks.billing.Obstacle;
import dev.tachline.sinks.billing.PipelineState;
import dev.tachline.sinks.billing.PipelineWatch;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /api/v1/invoices}. */
final class InvoiceRoutes {
  static final String PATH = "/api/v1/invoices";
  static final String CLOSE = PATH + "/close";
  static final String CLOSED = PATH + "/closed";
  static final String REQUESTS = PATH + "/requests";

  static final Duration CLOSING_PATIENCE = Duration.ofSeconds(20);

  private final Books books;
  private final Invoicing invoicing;
  private final PipelineWatch pipeline;

  /** One page of closed invoices. */
  record Page(List<Invoice> invoices, @Nullable String nextCursor) {}

  InvoiceRoutes(Books books, PipelineWatch pipeline) {
    this.books = books;
    this.invoicing = new Invoicing(books);
    this.pipeline = pipeline;
  }

  List<Endpoint> endpoints() {
    return List.of(
        Endpoint.get(PATH, Access.TENANTS, "A month's invoices, closed or in draft.")
            .takes("month", "tenant", "final", "until", "format")
            .answer(Parameters.refusing(this::find)),
        Endpoint.post(CLOSE, Access.ADMINS, "Close a month.")
            .takes(
                "month", "tenant", "final", "until", "allow_early", "allow_lag", "allow_unpriced")
            .answer(Parameters.refusing(this::close)),
        Endpoint.get(CLOSED, Access.TENANTS, "Closed invoices, newest first.")
            .takes("tenant", "limit", "cursor")
            .answer(this::closed),
        Endpoint.get(REQUESTS, Access.TENANTS, "The requests behind a tenant's invoice lines.")
            .takes("month", "tenant", "final", "until", "line", "currency", "partial", "format")
            .answer(this::requests));
  }

  private Reply find(Call call) {
    Format format = Format.of(call);
    Invoicing.Month month = invoicing.find(query(call), pipeline.now());
    return format == Format.JSON
        ? Reply.json(BillingJson.tree(month))
        : format.reply(format.invoices(month.month(), month.invoices()));
  }

  private Reply close(Call call) throws IOException {
    Parameters.requireNoBody(call);
    Parameters.required(call, "month");
    Set<Obstacle> allowed =
        Stream.of(Obstacle.values())
            .filter(obstacle -> call.flag("allow_" + obstacle.key()))
            .collect(Collectors.toSet());
    InvoiceQuery query = query(call);
    PipelineState state =
        allowed.contains(Obstacle.LAG) ? pipeline.now() : pipeline.settled(CLOSING_PATIENCE);
    return Reply.json(BillingJson.tree(invoicing.close(query, allowed, state)));
  }

  private Reply closed(Call call) {
    int limit = call.limit(100, 1_000);
    List<Invoice> found = invoicing.closed(call.text("tenant"), call.text("cursor"), limit + 1);
    return Reply.json(
        BillingJson.tree(
            found.size() <= limit
                ? new Page(found, null)
                : new Page(found.subList(0, limit), found.get(limit - 1).number())));
  }

  private Reply requests(Call call) {
    boolean csv = call.choice("format", List.of("json", "csv")).equals("csv");
    String line = call.text("line");
    if (line != null && !line.matches("[0-9]{1,9}")) {
      throw new IllegalArgumentException("line (\"" + line + "\") is not a line's number.");
    }
    BackingExport.Selection selection =
        new BackingExport.Selection(
            query(call),
            call.text("currency"),
            line == null ? null : Integer.valueOf(line),
            call.flag("partial"));
    return Reply.stream(
        csv ? Reply.CSV : "application/json",
        bytes -> {
          // Nothing is flushed before the export has checked itself, so a refusal comes alone.
          Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
          try {
            new BackingExport(books)
                .export(
                    selection, Instant.now(), csv ? InvoiceCsv.REQUESTS.open(out) : jsonRows(out));
          } catch (BillingRefusal e) {
            throw Parameters.refusal(e);
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
          out.append(csv ? "" : "\n]}\n").flush();
        });
  }

  private static Consumer<Backing> jsonRows(Writer out) throws IOException {
    out.write("{\"rows\":[");
    String[] separator = {"\n"};
    return row -> {
      try {
        out.append(separator[0]).append(Plain.data(BillingJson.tree(row).toString()));
        separator[0] = ",\n";
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private InvoiceQuery query(Call call) {
    ZoneId zone = books.terms().settings().timeZone();
    return new InvoiceQuery(
        Parameters.month(call, zone, Instant.now()),
        call.text("tenant"),
        call.flag("final"),
        Parameters.time(call, "until", zone));
  }
}
