package dev.tachline.app.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Cursor;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Reply;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.StoredRequest;
import dev.tachline.sinks.query.Page;
import dev.tachline.sinks.query.RequestOrder.Position;
import dev.tachline.sinks.query.RequestSearch;
import java.io.IOException;
import java.util.List;

/** {@code GET /api/v1/requests} and {@code /api/v1/requests/{id}}. */
final class RequestRoutes {
  private static final int PAGE_ROWS = 100;
  private static final int MAX_PAGE_ROWS = 10_000;

  private final Store store;
  private final PolicySource policy;

  RequestRoutes(Store store, PolicySource policy) {
    this.store = store;
    this.policy = policy;
  }

  List<Endpoint> endpoints() {
    return List.of(
        Endpoint.get("/api/v1/requests", Access.TENANTS, "Searches finished requests.")
            .takes(RequestParameters.NAMES)
            .takes("sort", "order", "limit", "cursor")
            .answer(this::search),
        Endpoint.get("/api/v1/requests/{id}", Access.TENANTS, "One request, with its timeline.")
            .takes("tenant")
            .answer(this::find));
  }

  private Reply search(Call call) throws IOException {
    Page<StoredRequest, Position> page =
        new RequestSearch(store)
            .page(
                RequestParameters.filter(call),
                RequestParameters.order(call),
                Cursor.read(call, Position.class),
                call.limit(PAGE_ROWS, MAX_PAGE_ROWS));
    ObjectNode json = Reply.object();
    ArrayNode requests = json.putArray("requests");
    page.rows().forEach(stored -> requests.add(RequestJson.brief(stored)));
    return Reply.json(json.put("next_cursor", Cursor.write(page.next())));
  }

  /** Another tenant's request is answered as one that does not exist. */
  private Reply find(Call call) {
    String tenant = call.text("tenant");
    return store
        .request(call.pathValue("id"))
        .filter(stored -> tenant == null || tenant.equals(stored.request().identity().tenant()))
        .map(stored -> Reply.json(RequestJson.whole(stored, policy.current())))
        .orElseThrow(
            () ->
                new Refusal(
                    404,
                    "No finished request has this id. It may still be running, or be past its retention."));
  }
}
