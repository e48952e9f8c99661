package dev.tachline.app.dashboard;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.api.RequestParameters;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.query.Surroundings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code GET /api/v1/dashboard/slos}: the targets to draw a selection against. */
final class TargetRoute {
  private TargetRoute() {}

  static Endpoint of(Store store, PolicySource policy) {
    return Endpoint.get(
            "/api/v1/dashboard/slos", Access.TENANTS, "The SLOs that judged some requests.")
        .takes("from", "to", Call.ANY_LABEL)
        .takes(GroupBy.FIXED_DIMENSIONS)
        .answer(
            call ->
                Reply.json(
                    json(
                        policy.current(),
                        new Surroundings(store).sloNames(RequestParameters.filter(call)))));
  }

  private static ObjectNode json(Policy policy, List<String> names) {
    ObjectNode json = Reply.object();
    ArrayNode rows = json.putArray("slos");
    Set<String> unlisted = new HashSet<>(names);
    for (Slo slo : Stream.concat(policy.slos().stream(), Stream.of(Slo.DEFAULT)).toList()) {
      if (unlisted.remove(slo.name())) {
        ObjectNode targets =
            rows.addObject()
                .put("name", slo.name())
                .put("objective", slo.objective())
                .putObject("targets_ms");
        slo.targets().forEach((name, limit) -> targets.put(name, (double) Micros.of(limit) / 1e3));
      }
    }
    return json;
  }
}
