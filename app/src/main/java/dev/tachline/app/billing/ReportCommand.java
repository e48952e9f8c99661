package dev.tachline.app.billing;

import dev.tachline.sinks.billing.Reporting;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Sets a period's cost, latency and goodput beside those of the period before. */
@Command(
    name = "report",
    sortOptions = false,
    description = "A tenant's cost, latency, goodput and error budget, against the period before.")
// Picocli fills in the annotated fields, and Arguments reads them by name.
@SuppressWarnings({"NullAway.Init", "UnusedVariable"})
public final class ReportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--tenant", paramLabel = "NAME", description = "Default: each of them.")
  private String tenant;

  @Option(names = "--month", paramLabel = "YYYY-MM", description = "Default: the present one.")
  private String month;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Instead of a month: a date in the billing time zone, or an RFC 3339 time.")
  private String from;

  @Option(names = "--to", paramLabel = "TIME", description = "Not included. Default: now.")
  private String to;

  @Mixin private OutputOptions output;
  @Mixin private DeskOptions books;

  @Override
  public Integer call() throws IOException {
    if (output.format(Format.TABLE) == Format.FOCUS) {
      throw new ParameterException(spec.commandLine(), Format.FOCUS_IS_FOR_INVOICES);
    }
    Map<String, @Nullable Object> query =
        Arguments.of(spec, "--tenant", "--month", "--from", "--to");
    Reporting.Comparison report;
    try (Desk desk = books.open(/* writes= */ false)) {
      report = desk.ask("GET", ReportRoute.PATH, query, Reporting.Comparison.class);
    }
    LocalDate first = LocalDate.ofInstant(report.period().from(), report.timeZone());
    output.write(
        report.tenants(),
        each -> first + "." + OutputOptions.inFileName(each.tenant()) + ".report",
        (format, some) ->
            format.report(
                new Reporting.Comparison(
                    report.timeZone(),
                    report.period(),
                    report.previousPeriod(),
                    some,
                    report.notes())));
    if (report.tenants().isEmpty()) {
      books.say(
          "No requests from %s. Check --tenant, or give --month or --from."
              .formatted(
                  Words.span(
                      report.previousPeriod().from(), report.period().to(), report.timeZone())));
    }
    return 0;
  }
}
