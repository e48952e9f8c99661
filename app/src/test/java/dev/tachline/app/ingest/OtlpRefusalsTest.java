package dev.tachline.app.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.tachline.app.api.HttpApi;
import dev.tachline.app.route.Guard;
import dev.tachline.config.ApiKey;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;

class OtlpRefusalsTest {
  @Test
  void aRefusalBeforeTheRouteIsAStatusInTheExportersEncoding() throws Exception {
    var meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    List<ApiKey> keys = List.of(new ApiKey("node", ApiKey.Role.INGEST, null));
    try (var api = new HttpApi(Guard.onLoopback(keys), null, meters, () -> null)) {
      api.expectEvents(true);
      api.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

      var unknown = post(api, "wrong");
      var early = post(api, "node");

      assertThat(List.of(unknown.statusCode(), early.statusCode())).containsExactly(401, 503);
      assertThat(unknown.headers().firstValue("Content-Type")).contains("application/x-protobuf");
      assertThat(early.headers().firstValue("Retry-After")).isPresent();
      assertThat(UnknownFieldSet.parseFrom(early.body()).getField(2).getLengthDelimitedList())
          .containsExactly(ByteString.copyFromUtf8("The server is still starting."));
    }
  }

  private static HttpResponse<byte[]> post(HttpApi api, String key) throws Exception {
    return HttpClient.newBuilder()
        .proxy(HttpClient.Builder.NO_PROXY)
        .build()
        .send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + api.port() + "/v1/traces"))
                .header("Content-Type", "application/x-protobuf")
                .header("Authorization", "Bearer " + key)
                .POST(HttpRequest.BodyPublishers.noBody())
                .build(),
            HttpResponse.BodyHandlers.ofByteArray());
  }
}
