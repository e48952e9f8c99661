package dev.tachline.gateway.proxy;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.TrustOptions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import javax.net.ssl.TrustManagerFactory;

/** One event loop's connections to the upstream. None has a timeout once it is made. */
final class UpstreamClient {
  /** Each stream takes a connection, and a queue for one would pass for the server's own. */
  private static final int MAX_CONNECTIONS = 32_768;

  private static final int CONNECT_MILLIS = 10_000;

  /** Under the 5 s after which uvicorn and llama.cpp close an idle connection. */
  private static final int IDLE_SECONDS = 3;

  private static final Set<HttpMethod> REPEATABLE =
      Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.OPTIONS);

  private final Upstream upstream;
  private final HttpClient keeping;
  private final HttpClient closing;
  private final Set<HttpConnection> used = Collections.newSetFromMap(new WeakHashMap<>());

  UpstreamClient(Vertx vertx, ProxySettings settings) throws GeneralSecurityException {
    upstream = settings.upstream();
    HttpClientOptions options =
        new HttpClientOptions()
            .setSsl(upstream.tls())
            .setVerifyHost(true)
            .setConnectTimeout(CONNECT_MILLIS)
            .setKeepAliveTimeout(IDLE_SECONDS)
            .setTcpKeepAlive(true)
            .setMaxHeaderSize(ProxyServer.MAX_HEADER_BYTES)
            .setMaxChunkSize(ProxyServer.MAX_READ_BYTES);
    KeyStore trusted = settings.trusted();
    if (trusted != null) {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      options.setTrustOptions(TrustOptions.wrap(trust));
    }
    PoolOptions pool = new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS);
    keeping = vertx.createHttpClient(options, pool);
    closing = vertx.createHttpClient(new HttpClientOptions(options).setKeepAlive(false), pool);
  }

  /** Whether it is harmless for the upstream to get the request twice. */
  static boolean isRepeatable(HttpServerRequest request) {
    return REPEATABLE.contains(request.method());
  }

  /** The caller's headers, as far as they concern the upstream. */
  MultiMap headersFor(HttpServerRequest request) {
    return EndToEndHeaders.of(request.headers())
        .remove(HttpHeaders.EXPECT)
        .set(HttpHeaders.HOST, upstream.authority());
  }

  /** Only the path and query are the caller's, whatever host its request line names. */
  Future<HttpClientRequest> open(HttpServerRequest request, MultiMap headers) {
    // A server may close a kept connection just as a request goes out, and nothing shows whether it
    // ran. So one that cannot be repeated takes a new connection, unless that costs a TLS
    // handshake.
    HttpClient client = isRepeatable(request) || upstream.tls() ? keeping : closing;
    return client.request(
        new RequestOptions()
            .setMethod(request.method())
            .setHost(upstream.host())
            .setPort(upstream.port())
            .setURI(upstream.targetFor(request.path(), request.query()))
            .setHeaders(headers));
  }

  /** Notes that a request goes out, and returns whether it is the first on its connection. */
  boolean isFirstOnConnection(HttpClientRequest request) {
    return used.add(request.connection());
  }
}
