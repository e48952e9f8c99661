package dev.tachline.app.api;

import dev.tachline.core.policy.Policy;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.SummaryQuery;
import io.vertx.core.Handler;
import io.vertx.core.WorkerExecutor;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code GET /api/v1/summary}. */
final class SummaryRoute implements Handler<RoutingContext> {
  static final String PATH = "/api/v1/summary";

  private final Store store;
  private final Policy policy;
  private final WorkerExecutor workers;

  SummaryRoute(Store store, Policy policy, WorkerExecutor workers) {
    this.store = store;
    this.policy = policy;
    this.workers = workers;
  }

  @Override
  public void handle(RoutingContext exchange) {
    List<Map.Entry<String, String>> parameters = new ArrayList<>();
    try {
      // A semicolon is part of a value, as in a model's name.
      parameters.addAll(exchange.request().params(/* semicolonIsNormalChar= */ true).entries());
    } catch (IllegalArgumentException e) {
      JsonReply.error(exchange, 400, "The query has a broken escape. Write a percent sign as %25.");
      return;
    }
    String ownTenant = AccessControl.ownTenant(exchange);
    if (ownTenant != null) {
      if (parameters.stream().anyMatch(parameter -> namesAnotherTenant(parameter, ownTenant))) {
        JsonReply.error(exchange, 403, "This key reads only its own tenant.");
        return;
      }
      parameters.add(Map.entry("tenant", ownTenant));
    }
    workers
        .executeBlocking(
            () -> {
              SummaryQuery query = SummaryParameters.parse(parameters, policy.labels());
              return ReportJson.of(store.summary(query), policy.prices().currency());
            },
            /* ordered= */ false)
        .onSuccess(summary -> JsonReply.send(exchange, 200, summary))
        .onFailure(
            fault -> {
              if (fault instanceof IllegalArgumentException) {
                JsonReply.error(exchange, 400, String.valueOf(fault.getMessage()));
              } else {
                exchange.fail(fault);
              }
            });
  }

  private static boolean namesAnotherTenant(Map.Entry<String, String> parameter, String own) {
    return parameter.getKey().equals("tenant")
        && !parameter.getValue().isEmpty()
        && !parameter.getValue().equals(own);
  }
}
