package dev.tachline.app.api;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;

/** {@code GET /metrics}. */
final class MetricsRoute {
  private MetricsRoute() {}

  static Endpoint of(PrometheusMeterRegistry meters) {
    return Endpoint.get("/metrics", Access.OPERATORS, "Fleet and process metrics, for Prometheus.")
        .answerPromptly(
            call -> Reply.text("text/plain; version=0.0.4; charset=utf-8", meters.scrape()));
  }
}
