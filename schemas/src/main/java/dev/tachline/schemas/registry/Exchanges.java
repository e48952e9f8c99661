package dev.tachline.schemas.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;

/** Single HTTP calls with the client's TLS, proxy and timeouts. */
final class Exchanges {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient client;
  private final int timeoutMillis;

  /** The body is a missing node when it was not JSON. */
  record Answer(int status, JsonNode body) {}

  Exchanges(ClientSettings settings) {
    // Far shorter than Confluent's own, because a look-up runs inside a Kafka transaction.
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofMillis(settings.number("http.connect.timeout.ms", 2000)));
    timeoutMillis = settings.number("http.read.timeout.ms", 3000);
    SSLContext tls = ClientTls.context(settings);
    if (tls != null) {
      builder.sslContext(tls);
    }
    String proxy = settings.text("proxy.host");
    if (proxy != null) {
      int port = settings.number("proxy.port", 0);
      builder.proxy(ProxySelector.of(InetSocketAddress.createUnresolved(proxy.strip(), port)));
    }
    client = builder.build();
  }

  /**
   * Sends once.
   *
   * @param who the server, as the subject of a sentence
   */
  Answer send(String who, HttpRequest request) throws IOException, InterruptedException {
    // A request's own timeout ends with the headers, and would let a stalled body hang for ever.
    var pending = client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
    try {
      HttpResponse<byte[]> response = pending.get(timeoutMillis, TimeUnit.MILLISECONDS);
      return new Answer(response.statusCode(), parse(response.body()));
    } catch (TimeoutException e) {
      throw new IOException(who + " did not answer in " + timeoutMillis + " ms.", e);
    } catch (ExecutionException e) {
      Object why = e.getCause() instanceof ConnectException ? "cannot connect" : e.getCause();
      String route = client.proxy().isPresent() ? " through proxy.host" : "";
      throw new IOException(who + " is out of reach" + route + ": " + why + ".", e);
    } finally {
      pending.cancel(true);
    }
  }

  private static JsonNode parse(byte[] body) {
    try {
      return JSON.readTree(body);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }
}
