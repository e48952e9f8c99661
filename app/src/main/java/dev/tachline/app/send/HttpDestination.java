package dev.tachline.app.send;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tachline.app.access.TrustOption;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ServerAddress;
import dev.tachline.app.logging.Printable;
import dev.tachline.gateway.publish.RejectionJson;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Posts gzipped batches to a pipeline's ingest routes. */
final class HttpDestination implements Destination {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Set<Integer> RETRIED = Set.of(408, 429, 502, 503, 504);
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration STATUS_TIMEOUT = Duration.ofSeconds(5);

  private final HttpClient client;
  private final ServerAddress base;

  /** A server that was there is worth waiting for. One that never was is a wrong address. */
  private boolean reached;

  HttpDestination(String url, @Nullable String key, TrustOption trust) {
    this.client = trust.client();
    this.base = new ServerAddress(url.replaceFirst("/v1/events/*$", ""), key);
  }

  @Override
  public Receipt events(List<Line> lines) throws IOException, InterruptedException {
    JsonNode answer = post("/v1/events", lines.stream().map(Line::json).toList());
    List<String> reasons = new ArrayList<>();
    for (JsonNode error : answer.path("errors")) {
      int line = error.path("line").asInt();
      String origin =
          line >= 1 && line <= lines.size() ? lines.get(line - 1).origin() : base.toString();
      reasons.add(origin + ": " + error.path("reason").asText());
    }
    return new Receipt(
        answer.path("accepted").asLong(), answer.path("rejected").asLong(), reasons, List.of());
  }

  @Override
  public void rejections(List<RejectionJson> rejections) throws IOException, InterruptedException {
    post("/v1/rejections", rejections.stream().map(RejectionJson::write).toList());
  }

  @Override
  public boolean awaitResults(Duration limit) throws InterruptedException {
    return CatchUp.await(this::status, limit);
  }

  @Override
  public void close() {}

  /** The events are safe by now, so no trouble here is a failure. */
  private JsonNode status() throws InterruptedException {
    try {
      HttpRequest request = base.request("/api/v1/status").timeout(STATUS_TIMEOUT).build();
      return parse(client.send(request, HttpResponse.BodyHandlers.ofByteArray()).body());
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  private JsonNode post(String path, List<byte[]> lines) throws IOException, InterruptedException {
    HttpRequest.Builder request =
        base.request(path)
            .timeout(ANSWER_TIMEOUT)
            .header("Content-Type", "application/x-ndjson")
            .header("Content-Encoding", "gzip")
            .POST(HttpRequest.BodyPublishers.ofByteArray(gzip(lines)));

    HttpResponse<byte[]> response = exchange(request.build());
    int status = response.statusCode();
    JsonNode answer = parse(response.body());
    if ((status == 202 || status == 400)
        && answer.path("accepted").asLong() + answer.path("rejected").asLong() == lines.size()) {
      return answer;
    }
    String said = base + path + " answered " + status + ".";
    String detail =
        answer.path("error").isTextual() ? " " + Printable.line(answer.path("error").asText()) : "";
    if (RETRIED.contains(status)) {
      throw new IOException(said + detail);
    }
    throw new CommandFailure(CommandFailure.FAILED, said + advice(status, detail));
  }

  private HttpResponse<byte[]> exchange(HttpRequest request)
      throws IOException, InterruptedException {
    try {
      HttpResponse<byte[]> response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
      reached = true;
      return response;
    } catch (IOException e) {
      boolean absent = e instanceof ConnectException || e instanceof HttpConnectTimeoutException;
      if (!reached && absent) {
        throw base.nothingListens(e);
      }
      if (!reached && (e instanceof SSLException || e instanceof ProtocolException)) {
        throw new CommandFailure(
            CommandFailure.FAILED,
            "Cannot talk to "
                + base
                + ": "
                + Printable.line(String.valueOf(e.getMessage()))
                + ". Check the scheme and port in --url."
                + TrustOption.advice(e),
            e);
      }
      reached = true;
      throw new IOException(
          base
              + (absent
                  ? " is not taking connections."
                  : " gave no answer (" + e.getMessage() + ")."),
          e);
    }
  }

  private static String advice(int status, String detail) {
    if (status == 401 || status == 403) {
      return " It needs a key that may post events: pass --key, or set TACHLINE_KEY.";
    }
    if (status < 400 || status == 404 || status == 405 || detail.isEmpty()) {
      return " Check that --url is a Tachline with the ingest role, such as http://127.0.0.1:7420.";
    }
    return detail;
  }

  private static byte[] gzip(List<byte[]> lines) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new BufferedOutputStream(new GZIPOutputStream(bytes), 65_536)) {
      for (byte[] line : lines) {
        out.write(line);
        out.write('\n');
      }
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
