package dev.tachline.app.api;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.ExpositionFormats;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** {@code GET /metrics}, in the format that the scraper asks for. */
final class MetricsRoute {
  private MetricsRoute() {}

  static Endpoint of(PrometheusMeterRegistry meters) {
    return Endpoint.get("/metrics", Access.OPERATORS, "Fleet and process metrics, for Prometheus.")
        .answerPromptly(call -> scrape(call, meters));
  }

  private static Reply scrape(Call call, PrometheusMeterRegistry meters) throws IOException {
    ExpositionFormatWriter format = ExpositionFormats.init().findWriter(call.acceptHeader());
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    format.write(page, MetricConventions.apply(meters.getPrometheusRegistry().scrape()));
    return Reply.bytes(format.getContentType(), page.toByteArray());
  }
}
