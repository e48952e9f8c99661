package dev.tachline.app.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.app.route.Call;
import dev.tachline.app.route.Reply;
import dev.tachline.core.billing.Invoice;
import dev.tachline.sinks.billing.BillingJson;
import dev.tachline.sinks.billing.Reporting;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The forms that invoices and reports come in. */
enum Format {
  JSON("json", "application/json"),
  TABLE("txt", "text/plain; charset=utf-8"),
  CSV("csv", Reply.CSV),
  HTML("html", Reply.HTML),
  FOCUS("focus.csv", Reply.CSV);

  static final String FOCUS_IS_FOR_INVOICES =
      "A report has no FOCUS form. Use --format focus with tachline export usage, or with tachline invoice.";

  private static final Csv<Figure> REPORT_COLUMNS =
      new Csv<Figure>()
          .with("tenant", Figure::tenant)
          .with("from", row -> row.report().period().from())
          .with("to", row -> row.report().period().to())
          .with("previous_from", row -> row.report().previousPeriod().from())
          .with("measure", row -> row.measure().key())
          .with("of", row -> row.measure().of())
          .with("unit", row -> row.measure().unit())
          .with("value", row -> row.measure().current())
          .with("previous", row -> row.measure().previous());

  private final String extension;
  private final String contentType;

  private record Figure(Reporting.Comparison report, String tenant, Measure measure) {}

  Format(String extension, String contentType) {
    this.extension = extension;
    this.contentType = contentType;
  }

  /** Throws IllegalArgumentException for the user. */
  static Format named(String name) {
    return Stream.of(values())
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "format (\"" + name + "\") is not one of table, json, csv, html, focus."));
  }

  static Format of(Call call) {
    return named(requireNonNullElse(call.text("format"), "json"));
  }

  static String json(Object value) {
    return Plain.data(BillingJson.tree(value).toPrettyString()) + "\n";
  }

  String extension() {
    return extension;
  }

  Reply reply(String body) {
    return Reply.text(contentType, body);
  }

  /** Leaves out notes, so that a closed month always gives the same bytes. */
  String invoices(YearMonth month, List<Invoice> invoices) {
    List<Sheet> sheets = invoices.stream().map(InvoiceSheet::of).toList();
    return switch (this) {
      case JSON -> json(Map.of("month", month, "invoices", invoices));
      case TABLE -> SheetText.of(sheets);
      case CSV -> InvoiceCsv.of(invoices);
      case HTML ->
          SheetHtml.of(
              sheets.size() == 1 ? sheets.get(0).title() : "Invoices for " + month, sheets);
      case FOCUS -> FocusCsv.of(invoices);
    };
  }

  String report(Reporting.Comparison report) {
    List<Sheet> sheets =
        report.tenants().stream().map(tenant -> ReportSheet.of(report, tenant)).toList();
    return switch (this) {
      case JSON -> json(report);
      case TABLE -> SheetText.of(sheets);
      case CSV -> REPORT_COLUMNS.of(figures(report));
      case HTML ->
          SheetHtml.of(sheets.size() == 1 ? sheets.get(0).title() : "Tenant reports", sheets);
      case FOCUS -> throw new IllegalArgumentException(FOCUS_IS_FOR_INVOICES);
    };
  }

  private static List<Figure> figures(Reporting.Comparison report) {
    List<Figure> figures = new ArrayList<>();
    for (Reporting.Tenant tenant : report.tenants()) {
      Measure.of(tenant).values().stream()
          .flatMap(List::stream)
          .forEach(measure -> figures.add(new Figure(report, tenant.tenant(), measure)));
    }
    return figures;
  }
}
