package dev.tachline.app.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.CoveredReport;
import dev.tachline.sinks.Range;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.SummaryQuery;
import java.util.Objects;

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
    CoveredReport found = store.coveredSummary(query);
    ObjectNode json = ReportJson.of(found.report(), policy.prices().currency());
    putRange(json, found.covered());
    return Reply.json(json);
  }

  /** The range that the answer really covers, which falls on the edges of stored windows. */
  static void putRange(ObjectNode json, Range covered) {
    json.putObject("range")
        .put("from", Objects.toString(covered.from(), null))
        .put("to", Objects.toString(covered.to(), null));
  }
}
