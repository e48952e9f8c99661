package dev.tachline.app.billing;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.billing.Period;
import dev.tachline.core.event.Micros;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.PipelineState;
import dev.tachline.sinks.billing.Reporting;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Supplier;

/** {@code GET /api/v1/report}. */
final class ReportRoute {
  static final String PATH = "/api/v1/report";

  private ReportRoute() {}

  static Endpoint endpoint(Books books, Supplier<PipelineState> pipeline) {
    return Endpoint.get(
            PATH, Access.TENANTS, "Cost, latency and goodput against the period before.")
        .takes("month", "from", "to", "tenant", "format")
        .answer(Parameters.refusing(call -> answer(books, pipeline.get(), call)));
  }

  private static Reply answer(Books books, PipelineState pipeline, Call call) {
    Format format = Format.of(call);
    Reporting.Span period = period(call, books.terms().settings().timeZone());
    return format.reply(
        format.report(
            new Reporting(books)
                .compare(period.from(), period.to(), call.text("tenant"), pipeline)));
  }

  private static Reporting.Span period(Call call, ZoneId zone) {
    Instant from = Parameters.time(call, "from", zone);
    Instant to = Parameters.time(call, "to", zone);
    if (from == null && to == null) {
      Period month = Period.of(Parameters.month(call, zone, Instant.now()), zone);
      return new Reporting.Span(
          Micros.toInstant(month.fromMicros()), Micros.toInstant(month.toMicros()));
    }
    if (from == null || call.text("month") != null) {
      throw new IllegalArgumentException("Give either month, or from with or without to.");
    }
    return new Reporting.Span(from, requireNonNullElse(to, Instant.now()));
  }
}
