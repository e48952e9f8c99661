package dev.tachline.app.api;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.SummaryQuery;

/** {@code GET /api/v1/summary}. */
final class SummaryRoute {
  private SummaryRoute() {}

  static Endpoint of(Store store, Policy policy) {
    return Endpoint.get("/api/v1/summary", Access.TENANTS, "Latency, goodput and cost by group.")
        .takes(SummaryParameters.NAMES)
        .answer(call -> answer(call, store, policy));
  }

  private static Reply answer(Call call, Store store, Policy policy) {
    SummaryQuery query = SummaryParameters.parse(call, GroupBy.DEFAULT, policy.labels());
    return Reply.json(ReportJson.of(store.summary(query), policy.prices().currency()));
  }
}
