package dev.tachline.app.dashboard;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Reply;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.query.Surroundings;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code GET /api/v1/dashboard/prefills}: the prompts that a node processed during a request. */
final class PrefillRoute {
  private static final int MAX_PREFILLS = 500;

  private PrefillRoute() {}

  static Endpoint of(Store store) {
    return Endpoint.get(
            "/api/v1/dashboard/prefills",
            Access.TENANTS,
            "The prefills that ran on a request's node during it.")
        .takes("request_id", "tenant")
        .answer(
            call -> {
              RequestRecord request = find(store, call);
              List<RequestRecord> others =
                  new Surroundings(store)
                      .startingBeside(request, MAX_PREFILLS + 1).stream()
                          .map(StoredRequest::request)
                          .toList();
              return Reply.json(json(request, others, call.ownTenant()));
            });
  }

  /** Another tenant's request is answered as one that does not exist. */
  private static RequestRecord find(Store store, Call call) {
    String id = call.text("request_id");
    if (id == null) {
      throw new IllegalArgumentException("Give request_id, the request to look beside.");
    }
    String tenant = call.text("tenant");
    return store
        .request(id)
        .map(StoredRequest::request)
        .filter(request -> tenant == null || tenant.equals(request.identity().tenant()))
        .orElseThrow(() -> new Refusal(404, "No finished request has this id."));
  }

  static ObjectNode json(
      RequestRecord request, List<RequestRecord> others, @Nullable String ownTenant) {
    ObjectNode json = Reply.object();
    ArrayNode rows = json.putArray("prefills");
    others.stream()
        .limit(MAX_PREFILLS)
        .map(Prefill::of)
        .filter(prefill -> prefill.startMicros() < request.finishMicros())
        .sorted(Comparator.comparingLong(Prefill::startMicros))
        .forEach(each -> rows.add(row(each, requireNonNull(request.arrivalMicros()), ownTenant)));
    return json.put("truncated", others.size() > MAX_PREFILLS);
  }

  /** A tenant learns when someone else's prompt was in its way, and nothing about whose or what. */
  private static ObjectNode row(Prefill prefill, long originMicros, @Nullable String ownTenant) {
    RequestRecord other = prefill.request();
    ObjectNode row =
        Reply.object()
            .put("start_ms", (double) (prefill.startMicros() - originMicros) / 1e3)
            .put("end_ms", (double) (prefill.endMicros() - originMicros) / 1e3)
            .put("timed", prefill.timed());
    if (ownTenant == null || ownTenant.equals(other.identity().tenant())) {
      row.put("request_id", other.requestId())
          .put("tenant", other.identity().tenant())
          .put("uncached_input_tokens", other.tokens().input() - other.tokens().cachedInput());
    }
    return row;
  }
}
