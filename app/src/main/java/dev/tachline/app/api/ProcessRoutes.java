package dev.tachline.app.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.cli.Version;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Reply;
import dev.tachline.app.route.Routes;
import dev.tachline.sinks.Store;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What any process says about itself, whatever its roles. */
final class ProcessRoutes {
  private final Routes routes;
  private final Supplier<ServerStatus> status;
  private volatile @Nullable Store store;

  ProcessRoutes(Routes routes, Supplier<ServerStatus> status) {
    this.routes = routes;
    this.status = status;
  }

  void reportOn(Store source) {
    store = source;
  }

  List<Endpoint> endpoints() {
    return List.of(
        Endpoint.get("/api/v1/routes", Access.OPERATORS, "This list.")
            .answerPromptly(call -> index()),
        // On the event loop, so that checks which wait for the database cannot hold it up.
        Endpoint.get("/healthz", Access.ANYONE, "200 while the process lives.")
            .handle(exchange -> Reply.json(Reply.object().put("alive", true)).sendTo(exchange)),
        Endpoint.get("/readyz", Access.ANYONE, "200 when every part works; else 503 with reasons.")
            .answerPromptly(call -> readiness(status.get())),
        Endpoint.get("/api/v1/status", Access.OPERATORS, "The event tally, lag and freshness.")
            .answerPromptly(call -> status(status.get())));
  }

  private Reply index() {
    ObjectNode json = Reply.object().put("name", "tachline").put("version", Version.number());
    ObjectNode listed = json.putObject("routes");
    routes.all().stream()
        .sorted(Comparator.comparing(Endpoint::path))
        .forEach(each -> listed.put(each.method() + " " + each.path(), each.description()));
    return Reply.json(json);
  }

  private static Reply readiness(ServerStatus server) {
    return Reply.json(StatusJson.readiness(server))
        .withStatus(server.state() == ServerStatus.State.READY ? 200 : 503);
  }

  private Reply status(ServerStatus server) {
    Store source = store;
    if (source != null) {
      return Reply.json(StatusJson.of(server, source.status(), Instant.now()));
    }
    if (server.roles().contains("api") || server.roles().contains("sinks")) {
      throw new Refusal(503, "The server is still starting.");
    }
    return Reply.json(StatusJson.of(server));
  }
}
