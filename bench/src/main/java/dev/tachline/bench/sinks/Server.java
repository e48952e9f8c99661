package dev.tachline.bench.sinks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Wait;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** A running {@code serve}, and its routes. */
record Server(Child child, String url) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  static JsonNode parse(String body) {
    try {
      return JSON.readTree(body);
    } catch (IOException e) {
      throw new BenchFailure("An answer is not JSON.", e);
    }
  }

  JsonNode json(String path) {
    return parse(text(path));
  }

  /** The value of one line of {@code /metrics}, named with its labels. */
  long metric(String name) {
    return text("/metrics")
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .map(line -> (long) Double.parseDouble(line.substring(name.length() + 1)))
        .findFirst()
        .orElseThrow(() -> new BenchFailure(child + " has no metric " + name + "."));
  }

  String text(String path) {
    child.requireAlive();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + path)).timeout(Wait.PATIENCE).build();
    try {
      HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != 200) {
        throw new BenchFailure(
            "GET " + path + " gave " + response.statusCode() + ": " + response.body());
      }
      return response.body();
    } catch (IOException | InterruptedException e) {
      throw new BenchFailure("GET " + path + " failed.", e);
    }
  }
}
