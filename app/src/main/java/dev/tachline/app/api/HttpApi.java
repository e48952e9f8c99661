package dev.tachline.app.api;

import dev.tachline.app.ingest.IngestRoute;
import dev.tachline.app.ingest.OtlpReplies;
import dev.tachline.app.registry.RegistryRoutes;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Guard;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Routes;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.policy.SpanRules;
import dev.tachline.gateway.publish.EventPublisher;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.sinks.Store;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A process's one HTTP port. It answers health checks from the start, and gains routes as the parts
 * behind them come up.
 */
public final class HttpApi implements AutoCloseable {
  private static final String INGEST_PATHS = "/v1/";
  private static final String QUERY_PATHS = "/api/v1/";
  private static final int IDLE_SECONDS = 300;
  private static final int DRAIN_SECONDS = 3;

  private final Vertx vertx;
  private final Router router;
  private final Routes routes;
  private final HttpServer server;
  private final PrometheusMeterRegistry meters;
  private final ProcessRoutes process;

  /**
   * Makes the routes that every process has.
   *
   * @param tls null for plain HTTP
   * @param status may block
   */
  public HttpApi(
      Guard guard,
      @Nullable KeyCertOptions tls,
      PrometheusMeterRegistry meters,
      Supplier<ServerStatus> status) {
    this.meters = meters;
    // Vert.x would otherwise keep a cache folder, which a killed process leaves behind.
    FileSystemOptions noCache =
        new FileSystemOptions().setClassPathResolvingEnabled(false).setFileCachingEnabled(false);
    vertx = Vertx.vertx(new VertxOptions().setFileSystemOptions(noCache));
    router = Router.router(vertx);
    routes = new Routes(vertx, router, guard);
    routes.refuseWith(
        OtlpReplies::answers,
        (exchange, refusal) ->
            OtlpReplies.error(exchange, refusal.status(), String.valueOf(refusal.getMessage())));
    process = new ProcessRoutes(routes, status);
    add(process.endpoints());
    add(List.of(MetricsRoute.of(meters), OpenApi.endpoint()));
    server =
        vertx
            .createHttpServer(
                new HttpServerOptions()
                    .setIdleTimeout(IDLE_SECONDS)
                    .setHttp2ClearTextEnabled(false)
                    .setSsl(tls != null)
                    .setKeyCertOptions(tls))
            .requestHandler(router);
  }

  /** Routes under {@code /api/v1} are added before {@link #answerQueries}. */
  public void add(List<Endpoint> endpoints) {
    routes.add(endpoints);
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
    holdPlace(INGEST_PATHS, Access.SENDERS, expected, "ingest");
  }

  /** Until {@link #answerQueries}, likewise for those who query. */
  public void expectQueries(boolean expected) {
    holdPlace(QUERY_PATHS, Access.TENANTS, expected, "api");
  }

  public void takeEvents(EventPublisher publisher, SpanRules spans) {
    IngestRoute.mount(router, vertx, publisher, spans, meters);
    add(
        List.of(
            ingestion("/v1/events", "Takes events as JSON Lines or a JSON array."),
            ingestion("/v1/rejections", "Keeps input that a sender could not read."),
            ingestion("/v1/traces", "Takes OpenTelemetry spans over OTLP/HTTP.")));
    routes.endAbsence(INGEST_PATHS);
  }

  public void answerQueries(Store source, PolicySource policy) {
    // These two use only what no reload changes.
    add(
        List.of(
            SummaryRoute.of(source, policy.current()), SeriesRoute.of(source, policy.current())));
    add(new RequestRoutes(source, policy).endpoints());
    routes.endAbsence(QUERY_PATHS);
  }

  /** Adds the store's figures to the status. */
  public void reportOn(Store source) {
    process.reportOn(source);
  }

  public void serveRegistry(LocalSchemaRegistry registry) {
    RegistryRoutes.mount(router, registry);
    add(
        List.of(
            Endpoint.get("/registry", Access.OPERATORS, "The root of the embedded schema registry.")
                .handle(RoutingContext::next)));
  }

  /** Lets requests in progress finish, for a few seconds. */
  @Override
  public void close() {
    server.shutdown(DRAIN_SECONDS, TimeUnit.SECONDS).await();
    // Not chained, since a closed Vert.x has no thread left to complete a chain on.
    vertx.close().await();
  }

  /** Declared here for its key check, and answered further down the router. */
  private static Endpoint ingestion(String path, String description) {
    return Endpoint.post(path, Access.SENDERS, description).handle(RoutingContext::next);
  }

  private void holdPlace(String prefix, Access callers, boolean expected, String role) {
    routes.explainAbsence(
        prefix,
        callers,
        expected
            ? new Refusal(503, "The server is still starting.")
            : new Refusal(404, "This process does not run the " + role + " role. See --roles."));
  }
}
