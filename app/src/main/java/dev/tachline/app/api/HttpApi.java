package dev.tachline.app.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.cli.Version;
import dev.tachline.app.ingest.IngestRoute;
import dev.tachline.app.registry.RegistryRoutes;
import dev.tachline.config.ApiKey;
import dev.tachline.core.policy.Policy;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.sinks.Store;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A process's one HTTP port. It answers health checks from the start, and gains routes as the parts
 * behind them come up.
 */
public final class HttpApi implements AutoCloseable {
  private static final String INGEST_PATHS = "/v1/*";
  private static final String STATUS = "/api/v1/status";
  private static final int QUERY_THREADS = 4;
  private static final int IDLE_SECONDS = 300;
  private static final int DRAIN_SECONDS = 3;

  private final Vertx vertx;
  private final Router router;
  private final HttpServer server;
  private final PrometheusMeterRegistry meters;
  private final Map<String, String> index = new ConcurrentSkipListMap<>();
  private final Map<String, Route> placeholders = new ConcurrentHashMap<>();
  private volatile @Nullable Store store;

  /**
   * Makes the routes that every process has.
   *
   * @param status may block
   */
  public HttpApi(List<ApiKey> keys, PrometheusMeterRegistry meters, Supplier<ServerStatus> status) {
    this.meters = meters;
    // Vert.x would otherwise keep a cache folder, which a killed process leaves behind.
    FileSystemOptions noCache =
        new FileSystemOptions().setClassPathResolvingEnabled(false).setFileCachingEnabled(false);
    vertx = Vertx.vertx(new VertxOptions().setFileSystemOptions(noCache));
    router = Router.router(vertx);
    router.route().handler(new AccessControl(keys));
    FaultReplies.mount(router);
    get("/", "This list.").handler(this::listRoutes);
    get("/healthz", "200 while the process lives.")
        .handler(exchange -> JsonReply.send(exchange, 200, JsonReply.object().put("alive", true)));
    get("/readyz", "200 when every part of this process works; otherwise 503 with reasons.")
        .blockingHandler(exchange -> readiness(exchange, status.get()), /* ordered= */ false);
    get(STATUS, "The event tally, lag and freshness.")
        .blockingHandler(exchange -> status(exchange, status.get()), /* ordered= */ false);
    get("/metrics", "The process's own metrics, for Prometheus.")
        .blockingHandler(this::scrape, /* ordered= */ false);
    server =
        vertx
            .createHttpServer(
                new HttpServerOptions()
                    .setIdleTimeout(IDLE_SECONDS)
                    .setHttp2ClearTextEnabled(false))
            .requestHandler(router);
  }

  public void listen(InetSocketAddress address) throws IOException {
    try {
      server
          .listen(SocketAddress.inetSocketAddress(address))
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
  }

  /** The system's choice, if the address had port 0. */
  public int port() {
    return server.actualPort();
  }

  /**
   * Until {@link #takeEvents}, senders are told to try again, or that this is the wrong process.
   */
  public void expectEvents(boolean expected) {
    holdPlace(INGEST_PATHS, expected, "ingest");
  }

  /** Until {@link #answerQueries}, likewise for those who ask for a summary. */
  public void expectQueries(boolean expected) {
    holdPlace(SummaryRoute.PATH, expected, "api");
  }

  public void takeEvents(EventPublisher publisher) {
    IngestRoute.mount(router, vertx, publisher, meters);
    index.put("POST /v1/events", "Takes events as JSON Lines or a JSON array.");
    release(INGEST_PATHS);
  }

  public void answerQueries(Store source, Policy policy) {
    // A pool of their own, so that slow queries hold up neither ingestion nor health checks.
    WorkerExecutor workers =
        vertx.createSharedWorkerExecutor("tachline-query", QUERY_THREADS, 10, TimeUnit.MINUTES);
    get(SummaryRoute.PATH, "Latency, goodput and cost by group.")
        .handler(new SummaryRoute(source, policy, workers));
    release(SummaryRoute.PATH);
  }

  /** Adds the store's figures to the status. */
  public void reportOn(Store source) {
    store = source;
  }

  public void serveRegistry(LocalSchemaRegistry registry) {
    RegistryRoutes.mount(router, registry);
    index.put(
        "GET /registry/subjects", "Part of the schema registry, whose URL ends in /registry.");
  }

  /** Lets requests in progress finish, for a few seconds. */
  @Override
  public void close() {
    server.shutdown(DRAIN_SECONDS, TimeUnit.SECONDS).await();
    // Not chained, since a closed Vert.x has no thread left to complete a chain on.
    vertx.close().await();
  }

  private Route get(String path, String description) {
    index.put("GET " + path, description);
    return router.route(path).method(HttpMethod.GET).method(HttpMethod.HEAD);
  }

  private void holdPlace(String path, boolean expected, String role) {
    Route route = router.route(path);
    placeholders.put(path, route);
    if (expected) {
      route.handler(exchange -> JsonReply.tryLater(exchange, "The server is still starting."));
    } else {
      String message = "This process does not run the " + role + " role. See --roles.";
      route.handler(exchange -> JsonReply.error(exchange, 404, message));
    }
  }

  private void release(String path) {
    Route placeholder = placeholders.remove(path);
    if (placeholder != null) {
      placeholder.remove();
    }
  }

  private void listRoutes(RoutingContext exchange) {
    ObjectNode json = JsonReply.object().put("name", "tachline").put("version", Version.number());
    index.forEach(json.putObject("routes")::put);
    JsonReply.send(exchange, 200, json);
  }

  private static void readiness(RoutingContext exchange, ServerStatus status) {
    int code = status.state() == ServerStatus.State.READY ? 200 : 503;
    JsonReply.send(exchange, code, StatusJson.readiness(status));
  }

  private void status(RoutingContext exchange, ServerStatus status) {
    Store source = store;
    if (source != null) {
      JsonReply.send(exchange, 200, StatusJson.of(status, source.status(), Instant.now()));
    } else if (status.roles().contains("api") || status.roles().contains("sinks")) {
      JsonReply.tryLater(exchange, "The server is still starting.");
    } else {
      JsonReply.send(exchange, 200, StatusJson.of(status));
    }
  }

  private void scrape(RoutingContext exchange) {
    exchange
        .response()
        .putHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        .end(meters.scrape());
  }
}
