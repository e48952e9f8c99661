package dev.tachline.app.proxy;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.Signals;
import dev.tachline.app.serve.HttpPort;
import dev.tachline.app.serve.JvmMeters;
import dev.tachline.emitter.Emitter;
import dev.tachline.gateway.proxy.ProxyServer;
import dev.tachline.gateway.proxy.ProxySettings;
import dev.tachline.gateway.proxy.Rehearsal;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A proxy's life, from listening to its last open request. */
record ProxyRun(
    ProxySettings settings, Emitter emitter, PrometheusMeterRegistry meters, PrintWriter err) {
  private static final int MAX_EVENT_LOOPS = 8;
  private static final int CLOSE_SECONDS = 2;

  void untilStopped(@Nullable Integer metricsPort, Duration drain) throws InterruptedException {
    InetSocketAddress address = new InetSocketAddress(settings.host(), settings.port());
    HttpPort.requireFree(address);
    Semaphore signals = new Semaphore(0);
    Signals.onStop(signals::release);
    int loops = Math.min(Runtime.getRuntime().availableProcessors(), MAX_EVENT_LOOPS);
    FileSystemOptions noCache =
        new FileSystemOptions().setClassPathResolvingEnabled(false).setFileCachingEnabled(false);
    Vertx vertx =
        Vertx.vertx(new VertxOptions().setEventLoopPoolSize(loops).setFileSystemOptions(noCache));
    try {
      Rehearsal.run(vertx);
      ProxyServer proxy =
          await(
              ProxyServer.start(vertx, loops, settings, emitter, meters),
              fault -> HttpPort.cannotListen(address, fault));
      if (metricsPort != null) {
        int port = serveMetrics(vertx, metricsPort).actualPort();
        err.println("The proxy's metrics are at " + HttpPort.url(address, port) + "/metrics");
      }
      err.println(
          "The proxy for "
              + settings.upstream()
              + " is ready at "
              + HttpPort.url(address, proxy.port()));
      signals.acquire();
      stop(proxy, drain, signals);
    } finally {
      // Gives the last replies time to leave. A caller that has stopped reading is not waited for.
      Semaphore closed = new Semaphore(0);
      vertx.close().onComplete(result -> closed.release());
      if (!closed.tryAcquire(CLOSE_SECONDS, TimeUnit.SECONDS)) {
        err.println("Some connections did not close in time.");
      }
    }
  }

  private HttpServer serveMetrics(Vertx vertx, int port) throws InterruptedException {
    JvmMeters.bind(meters);
    return await(
        MetricsPort.listen(vertx, settings.host(), port, meters),
        fault ->
            new CommandFailure(
                CommandFailure.FAILED,
                "Cannot listen on --metrics-port " + port + ": " + fault.getMessage() + ".",
                fault));
  }

  private void stop(ProxyServer proxy, Duration drain, Semaphore signals)
      throws InterruptedException {
    if (proxy.openRequests() > 0) {
      err.println(
          "Waiting up to %d s for open requests. Signal again to cut them."
              .formatted(drain.toSeconds()));
    }
    long startNanos = System.nanoTime();
    proxy.stop(
        () -> signals.availablePermits() > 0 || System.nanoTime() - startNanos >= drain.toNanos());
  }

  private static <T> T await(Future<T> future, Function<Exception, CommandFailure> failure)
      throws InterruptedException {
    try {
      return future.toCompletionStage().toCompletableFuture().get();
    } catch (ExecutionException e) {
      throw failure.apply(e.getCause() instanceof Exception cause ? cause : e);
    }
  }
}
