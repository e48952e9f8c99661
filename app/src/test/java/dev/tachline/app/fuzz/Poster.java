package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Posts any bytes to a server that the test started. A reply has one character for each byte. */
record Poster(String url) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  HttpResponse<String> post(String path, byte[] body) throws IOException, InterruptedException {
    return post(path, "application/json", body);
  }

  HttpResponse<String> post(String path, String type, byte[] body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(TachlineProcess.PATIENCE)
            .header("Content-Type", type)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    if (Gzip.begins(body)) {
      request.header("Content-Encoding", "gzip");
    }
    return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString(ISO_8859_1));
  }
}
