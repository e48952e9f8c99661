package dev.tachline.gateway.proxy;

import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs a few made-up requests through a private proxy and server. Without it, the first real
 * request would wait for classes to load, and the wait would be recorded as the upstream's.
 */
public final class Rehearsal {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int REQUESTS = 5;

  /** Enough in all for the JVM to compile what runs for each. */
  private static final int CHUNKS = 100;

  private static final int PATIENCE_SECONDS = 30;
  private static final String REQUEST =
      "{\"model\":\"m\",\"stream\":true,\"messages\":[{\"content\":\"a\"}]}";
  private static final String CHUNK = "data: {\"choices\":[{\"delta\":{\"content\":\"a\"}}]}\n\n";
  private static final String END =
      """
      data: {"choices":[],"usage":{"prompt_tokens":1,"completion_tokens":1}}

      data: [DONE]

      """;

  private Rehearsal() {}

  /** Returns whether it ran. The real proxy works either way. */
  public static boolean run(Vertx vertx) throws InterruptedException {
    try {
      Path events = Files.createTempFile("tachline-rehearsal", ".jsonl");
      MeterRegistry meters = new SimpleMeterRegistry();
      try (Emitter emitter = Emitter.to(Destination.file(events)).meters(meters).build()) {
        perform(vertx, emitter, meters);
      } finally {
        Files.deleteIfExists(events);
      }
      return true;
    } catch (IOException | TimeoutException | RuntimeException e) {
      return false;
    }
  }

  private static void perform(Vertx vertx, Emitter emitter, MeterRegistry meters)
      throws TimeoutException, InterruptedException {
    HttpServer server =
        await(vertx.createHttpServer().requestHandler(Rehearsal::answer).listen(0, LOOPBACK));
    Upstream upstream = new Upstream(false, LOOPBACK, server.actualPort(), "");
    var settings = new ProxySettings(upstream, null, LOOPBACK, 0, UsageMode.AUTO, Naming.DEFAULT);
    ProxyServer proxy = await(ProxyServer.start(vertx, 1, settings, emitter, meters));
    HttpClient client = vertx.createHttpClient();
    try {
      for (int i = 0; i < REQUESTS; i++) {
        await(
            client
                .request(HttpMethod.POST, proxy.port(), LOOPBACK, "/v1/chat/completions")
                .compose(
                    request -> {
                      request
                          .putHeader(Naming.TENANT_HEADER, "a")
                          .putHeader("Accept-Encoding", "gzip");
                      var body = request.response().compose(HttpClientResponse::body);
                      request.end(REQUEST);
                      return body;
                    }));
      }
    } finally {
      client.close();
      proxy.stop(() -> true);
      server.close();
    }
  }

  private static void answer(HttpServerRequest request) {
    request.response().setChunked(true).putHeader("Server-Timing", "queue;dur=1");
    for (int i = 0; i < CHUNKS; i++) {
      request.response().write(CHUNK);
    }
    request.end().onSuccess(read -> request.response().end(END));
  }

  private static <T> T await(Future<T> future) throws TimeoutException {
    return future.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }
}
