package dev.tachline.schemas.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** HTTP calls to a registry with Confluent's retry rules: all tries on one URL, then the next. */
final class RegistryCalls {
  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Set<Integer> RETRIED = Set.of(408, 429, 500, 502, 503, 504);
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<Server> servers = new ArrayList<>();
  private final HttpClient client;
  private final Duration timeout;
  private final int retries;
  private final long waitMillis;
  private final long maxWaitMillis;

  /** The server that answered last, so that a dead one is not tried first on every call. */
  private volatile int preferred;

  /** An answer. Its body is a missing node when it was not JSON. */
  record Reply(String url, int status, JsonNode body) {
    String describe() {
      String message = body.path("message").asText("").replaceAll("\\p{Cntrl}", " ");
      return "The schema registry at "
          + url
          + " answered "
          + status
          + (message.isEmpty()
              ? "."
              : ": " + message.substring(0, Math.min(message.length(), 1000)));
    }
  }

  private record Server(String url, Map<String, String> headers) {}

  RegistryCalls(String urls, ClientSettings settings) {
    for (String url : urls.split(",", -1)) {
      servers.add(server(url.strip(), settings));
    }
    // Far shorter than Confluent's own, because a look-up runs inside a Kafka transaction.
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofMillis(settings.number("http.connect.timeout.ms", 2000)));
    SSLContext tls = ClientTls.context(settings);
    client = (tls == null ? builder : builder.sslContext(tls)).build();
    timeout = Duration.ofMillis(settings.number("http.read.timeout.ms", 3000));
    retries = settings.number("max.retries", 2);
    waitMillis = settings.number("retries.wait.ms", 200);
    maxWaitMillis = settings.number("retries.max.wait.ms", 1000);
  }

  Reply get(String path) {
    return call(path, null);
  }

  Reply post(String path, String schema) {
    return call(path, JSON.createObjectNode().put("schema", schema).toString());
  }

  private Reply call(String path, @Nullable String body) {
    List<String> failures = new ArrayList<>();
    int first = preferred;
    try {
      for (int i = 0; i < servers.size(); i++) {
        int index = (first + i) % servers.size();
        try {
          Reply reply = withRetries(servers.get(index), path, body);
          preferred = index;
          return reply;
        } catch (IOException e) {
          failures.add(e.getMessage());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      failures.add("Interrupted while waiting for the schema registry.");
    }
    throw new RegistryUnavailableException(String.join(" ", failures));
  }

  private Reply withRetries(Server server, String path, @Nullable String body)
      throws IOException, InterruptedException {
    for (int attempt = 0; ; attempt++) {
      try {
        Reply reply = send(server, path, body);
        if (reply.status() == 401 || reply.status() == 403) {
          // The body is left out: some servers echo the credentials.
          throw new RegistryUnavailableException(
              "The schema registry at "
                  + server.url()
                  + " answered "
                  + reply.status()
                  + ". Check basic.auth.user.info or bearer.auth.token.");
        }
        if (RETRIED.contains(reply.status())) {
          throw new IOException(reply.describe());
        }
        return reply;
      } catch (IOException e) {
        if (attempt >= retries) {
          throw e;
        }
      }
      long ceiling = Math.min(maxWaitMillis, waitMillis << Math.min(attempt, 20));
      Thread.sleep(ThreadLocalRandom.current().nextLong(ceiling + 1));
    }
  }

  private Reply send(Server server, String path, @Nullable String body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(server.url() + path))
            .header("Accept", MEDIA_TYPE + ", application/json");
    server.headers().forEach(request::header);
    if (body != null) {
      request.header("Content-Type", MEDIA_TYPE).POST(HttpRequest.BodyPublishers.ofString(body));
    }
    // A request's own timeout ends with the headers, and would let a stalled body hang for ever.
    var pending = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    try {
      HttpResponse<byte[]> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      return new Reply(server.url(), response.statusCode(), parse(response.body()));
    } catch (TimeoutException e) {
      throw new IOException(
          "The schema registry at "
              + server.url()
              + " did not answer in "
              + timeout.toMillis()
              + " ms.",
          e);
    } catch (ExecutionException e) {
      String why =
          e.getCause() instanceof ConnectException
              ? "cannot connect"
              : String.valueOf(e.getCause());
      throw new IOException(
          "The schema registry at " + server.url() + " is out of reach: " + why + ".", e);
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

  private static Server server(String url, ClientSettings settings) {
    String advice = "A schema registry URL must look like http://HOST:PORT or https://HOST/PATH.";
    URI uri;
    try {
      uri = new URI(url);
    } catch (URISyntaxException e) {
      // Neither the text nor the cause is passed on: the URL may hold a password.
      throw new IllegalArgumentException(advice);
    }
    if (uri.getHost() == null
        || !("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))) {
      throw new IllegalArgumentException(advice);
    }
    String port = uri.getPort() < 0 ? "" : ":" + uri.getPort();
    return new Server(
        uri.getScheme() + "://" + uri.getHost() + port + uri.getRawPath().replaceAll("/+$", ""),
        settings.headers(uri.getUserInfo()));
  }
}
