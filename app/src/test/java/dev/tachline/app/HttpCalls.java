package dev.tachline.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/**
 * Calls one server, as one caller.
 *
 * @param key null to send none
 */
public record HttpCalls(String url, String key) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private static final ObjectMapper JSON = new ObjectMapper();

  public HttpCalls(String url) {
    this(url, null);
  }

  public record Answer(int status, HttpHeaders headers, String body) {
    public JsonNode json() throws IOException {
      return JSON.readTree(body);
    }
  }

  public HttpCalls as(String otherKey) {
    return new HttpCalls(url, otherKey);
  }

  public Answer get(String path) throws IOException, InterruptedException {
    return call("GET", path, "");
  }

  public Answer post(String path, String body) throws IOException, InterruptedException {
    return call("POST", path, body);
  }

  public Answer call(String method, String path, String body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofSeconds(60))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    var response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return new Answer(response.statusCode(), response.headers(), response.body());
  }
}
