package dev.tachline.schemas.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** HTTP calls to a registry with Confluent's retry rules: all tries on one URL, then the next. */
final class RegistryCalls {
  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  static final Set<Integer> RETRIED = Set.of(408, 429, 500, 502, 503, 504);
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<Server> servers = new ArrayList<>();
  private final Exchanges exchanges;
  private final @Nullable AccessTokens tokens;
  private final int retries;
  private final long waitMillis;
  private final long maxWaitMillis;

  /** The server that answered last, so that a dead one is not tried first on every call. */
  private volatile int preferred;

  /** An answer. Its body is a missing node when it was not JSON. */
  record Reply(String url, int status, JsonNode body) {
    String describe() {
      // The body of a 403 is left out: some servers echo the credentials.
      String message =
          status == 403 ? "" : body.path("message").asText("").replaceAll("\\p{Cntrl}", " ");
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

  RegistryCalls(String urls, ClientSettings settings, LongSupplier clockNanos) {
    for (String url : urls.split(",", -1)) {
      servers.add(server(url.strip(), settings));
    }
    exchanges = new Exchanges(settings);
    boolean oauth = "OAUTHBEARER".equals(settings.text(SettingRules.SOURCE));
    tokens = oauth ? new AccessTokens(settings, exchanges, clockNanos) : null;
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
        if (reply.status() == 401 && tokens != null) {
          tokens.forget();
          reply = send(server, path, body);
        }
        if (reply.status() == 401) {
          // The body is left out: some servers echo the credentials.
          throw new RegistryUnavailableException(
              "The schema registry at "
                  + server.url()
                  + " answered 401. Check basic.auth.user.info, or the bearer.auth settings.");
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
    if (tokens != null) {
      request.setHeader("Authorization", "Bearer " + tokens.current());
    }
    var answer = exchanges.send("The schema registry at " + server.url(), request.build());
    return new Reply(server.url(), answer.status(), answer.body());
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
