package dev.tachline.emitter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tachline.core.event.Event;
import dev.tachline.schemas.registry.ClientTls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Posts gzipped JSON Lines. Only an answer that accounts for every event lets a batch go. */
final class HttpTransport implements Transport {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Longer than the pipeline itself waits for Kafka. */
  private static final int ANSWER_SECONDS = 20;

  private final URI route;
  private final Supplier<@Nullable String> keys;
  private final HttpClient.Builder settings =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(5));
  private @Nullable HttpClient client;

  HttpTransport(URI url, Supplier<@Nullable String> keys, @Nullable Path authorities) {
    if (!url.toString().matches("(?i)https?://[^?#]*")
        || url.getHost() == null
        || url.getUserInfo() != null
        || url.getPort() > 65_535) {
      // The URL is not quoted, since it may hold a password.
      throw new IllegalArgumentException(
          "The pipeline's URL must look like http://127.0.0.1:7420, with no user name or query.");
    }
    this.route = URI.create(url.toString().replaceFirst("(/v1/events)?/*$", "") + "/v1/events");
    this.keys = keys;
    // A key that cannot be sent is refused now, and not at the first post.
    key();
    if (authorities != null) {
      settings.sslContext(ClientTls.trusting(authorities));
    }
  }

  @Override
  public Refusals send(List<Event> batch) throws IOException, InterruptedException {
    HttpResponse<byte[]> response = post(gzip(JsonLines.of(batch)));
    int status = response.statusCode();
    JsonNode answer = parse(response.body());
    int rejected = answer.path("rejected").asInt();
    if ((status == 202 || status == 400)
        && answer.path("accepted").asInt() + rejected == batch.size()) {
      return new Refusals(rejected, printable(answer.path("errors").path(0).path("reason")));
    }
    if (status == 413) {
      // A reverse proxy may have a lower limit than the pipeline.
      int half = batch.size() / 2;
      return half == 0
          ? new Refusals(1, route + " answered 413 to a single event. Raise its size limit.")
          : send(batch.subList(0, half)).plus(send(batch.subList(half, batch.size())));
    }
    throw new IOException(route + " answered " + status + ". " + advice(status, answer));
  }

  private HttpResponse<byte[]> post(byte[] body) throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(route)
            .header("Content-Type", "application/x-ndjson")
            .header("Content-Encoding", "gzip")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    String key = key();
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    if (client == null) {
      client = settings.build();
    }
    // A request's own timeout ends with the headers, and would let a stalled body hang for ever.
    var pending = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    try {
      return pending.get(ANSWER_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      throw new IOException(route + " did not answer in " + ANSWER_SECONDS + " s.", e);
    } catch (ExecutionException e) {
      Object why = e.getCause() instanceof ConnectException ? "cannot connect" : e.getCause();
      throw new IOException(route + " is out of reach: " + why + ".", e);
    } finally {
      pending.cancel(true);
    }
  }

  private @Nullable String key() {
    String key = Objects.requireNonNullElse(keys.get(), "").strip();
    if (!key.matches("[ -~]*")) {
      throw new IllegalArgumentException("The key holds a character that an HTTP header cannot.");
    }
    return key.isEmpty() ? null : key;
  }

  private static String advice(int status, JsonNode answer) {
    if (status == 401 || status == 403) {
      return "It needs a key that may post events.";
    }
    return status == 408 || status == 429 || status >= 500
        ? printable(answer.path("error"))
        : "Check that the URL is a Tachline with the ingest role.";
  }

  private static String printable(JsonNode node) {
    String text = node.asText("");
    return text.substring(0, Math.min(text.length(), 500)).replaceAll("\\p{Cntrl}", " ");
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes, 8192)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  private static JsonNode parse(byte[] body) {
    try {
      return JSON.readTree(body);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }
}
