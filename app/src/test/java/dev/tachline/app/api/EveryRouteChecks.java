package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.HttpCalls;
import dev.tachline.app.cli.ServerClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Walks all the routes that the server lists, whichever package declared them. */
abstract class EveryRouteChecks {
  private static final Set<String> OPEN = Set.of("GET /healthz", "GET /readyz");

  /** The dashboard's files are no part of the API. */
  private static final Set<String> PAGE = Set.of("GET /", "GET /ui/{file}");

  /** Queries that bring out more of a reply, or that a route needs. */
  private static final Map<String, String> QUERIES =
      Map.of(
          "/api/v1/series", "?histogram=ttft&group_by=tenant",
          "/api/v1/dead-letters/replay", "?dry_run=true",
          "/api/v1/dashboard/prefills",
              "?request_id=" + ServerClient.escape(QueriedServer.GLOBEX_ID),
          "/api/v1/explain", "?at=2026-03-02T10:00:10Z");

  private final QueriedServer server;
  private final ApiDescription description;
  private final List<String> routes;

  EveryRouteChecks(QueriedServer server) throws IOException, InterruptedException {
    this.server = server;
    description = new ApiDescription(server.get("/api/v1/openapi.json"));
    routes =
        server
            .get("/api/v1/routes")
            .path("routes")
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(route -> !PAGE.contains(route))
            .toList();
  }

  @Test
  void theDescriptionHasTheSameRoutesAndParameters() throws Exception {
    assertThat(description.operations().keySet()).containsExactlyInAnyOrderElementsOf(routes);
    for (String route : routes) {
      // A route that reads its query names all that it takes when it meets something else.
      String error = call(server.admin(), route, "?unheard_of_parameter=1").body();
      String[] taken =
          error.contains(". Use ")
              ? error.replaceAll("(?s).*\\. Use |\\.\"}\n", "").replace("NAME", "*").split(", ", -1)
              : new String[0];
      if (error.contains("Unknown parameter") || !description.queryParameters(route).isEmpty()) {
        assertThat(description.queryParameters(route)).as(route).containsExactlyInAnyOrder(taken);
      }
    }
  }

  @Test
  void realRepliesFitTheDescription() throws Exception {
    for (String route : routes) {
      if (!route.equals("POST /v1/traces")) {
        description.assertDescribes(route, call(server.admin(), route, queryFor(route)));
        description.assertDescribes(route, call(server.admin().as(null), route, ""));
      }
    }
  }

  @Test
  void keysAreHeldToTheirRoles() throws Exception {
    for (String route : routes.stream().filter(each -> !OPEN.contains(each)).toList()) {
      assertThat(call(server.admin().as(null), route, "").status()).as(route).isEqualTo(401);
      if (!route.startsWith("POST /v1/")) {
        assertThat(call(server.admin().as("node"), route, "").status()).as(route).isEqualTo(403);
      }
      HttpCalls.Answer tenants = call(server.admin().as("own"), route, queryFor(route));
      assertThat(tenants.body()).as(route).doesNotContain("globex");
      if (!route.startsWith("GET ") || route.contains("dead-letters")) {
        assertThat(tenants.status()).as(route).isEqualTo(403);
      }
    }
  }

  private static String queryFor(String route) {
    return QUERIES.getOrDefault(route.substring(route.indexOf('/')), "");
  }

  private HttpCalls.Answer call(HttpCalls caller, String route, String query) throws Exception {
    String id =
        route.contains("dead-letters/{id}")
            ? server.get("/api/v1/dead-letters").at("/dead_letters/0/id").asText()
            : QueriedServer.GLOBEX_ID;
    String[] parts = route.replace("{id}", ServerClient.escape(id)).split(" ", -1);
    return caller.call(parts[0], parts[1] + query, "");
  }
}
