package dev.tachline.gateway.proxy;

import dev.tachline.emitter.Emitter;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A running proxy. The emitter and Vert.x are its starter's to close, after {@link #stop}. */
public final class ProxyServer {
  static final int MAX_HEADER_BYTES = 256 << 10;
  static final int MAX_READ_BYTES = 64 << 10;

  /** Asks Vert.x for one free port that all the event loops share. */
  private static final int ANY_SHARED_PORT = -1;

  private static final Duration RECORDING_TIME = Duration.ofSeconds(5);
  private static final long POLL_MILLIS = 10;

  private final Shared shared;
  private final List<HttpServer> servers = new CopyOnWriteArrayList<>();

  private ProxyServer(Shared shared) {
    this.shared = shared;
  }

  /** Listens, on that many event loops. The upstream need not be up. */
  public static Future<ProxyServer> start(
      Vertx vertx, int eventLoops, ProxySettings settings, Emitter emitter, MeterRegistry meters) {
    ProxyServer proxy = new ProxyServer(new Shared(settings, emitter, meters));
    Supplier<Deployable> loop = () -> context -> proxy.listen(vertx);
    return vertx.deployVerticle(loop, new DeploymentOptions().setInstances(eventLoops)).map(proxy);
  }

  public int port() {
    return servers.get(0).actualPort();
  }

  public int openRequests() {
    return shared.open.size();
  }

  /**
   * Takes no more connections, and lets open requests finish until {@code isOutOfTime}. Any that
   * are left are cut, and recorded as errors.
   */
  public void stop(BooleanSupplier isOutOfTime) throws InterruptedException {
    // Vert.x's own cut would look as if the callers had left.
    servers.forEach(server -> server.shutdown(Duration.ofDays(1)));
    awaitIdle(isOutOfTime);
    shared.open.forEach(Exchange::stop);
    long startNanos = System.nanoTime();
    awaitIdle(() -> System.nanoTime() - startNanos > RECORDING_TIME.toNanos());
  }

  private void awaitIdle(BooleanSupplier isOutOfTime) throws InterruptedException {
    while (!shared.open.isEmpty() && !isOutOfTime.getAsBoolean()) {
      Thread.sleep(POLL_MILLIS);
    }
  }

  private Future<HttpServer> listen(Vertx vertx) throws GeneralSecurityException {
    ProxySettings settings = shared.settings;
    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            // WebSockets are tunnelled as bytes, and this would handle each chunk of every reply.
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false)
            .setHandle100ContinueAutomatically(true)
            .setTcpKeepAlive(true)
            .setMaxInitialLineLength(MAX_HEADER_BYTES)
            .setMaxHeaderSize(MAX_HEADER_BYTES)
            .setMaxChunkSize(MAX_READ_BYTES);
    return vertx
        .createHttpServer(options)
        .requestHandler(new Listener(shared, new UpstreamClient(vertx, settings)))
        .listen(settings.port() == 0 ? ANY_SHARED_PORT : settings.port(), settings.host())
        .onSuccess(servers::add);
  }
}
