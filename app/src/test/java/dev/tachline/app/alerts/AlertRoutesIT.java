package dev.tachline.app.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.HttpCalls;
import dev.tachline.app.api.HttpApi;
import dev.tachline.app.route.Guard;
import dev.tachline.config.ApiKey;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.alert.report.Census;
import dev.tachline.core.event.Micros;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class AlertRoutesIT {
  private static final List<ApiKey> KEYS =
      List.of(
          new ApiKey("ops", ApiKey.Role.ADMIN, null),
          new ApiKey("acme", ApiKey.Role.TENANT, "acme"),
          new ApiKey("initech", ApiKey.Role.TENANT, "initech"));

  @Test
  void eachKeySeesWhatItMayOfTheTopicsAsTheyWereBeforeTheStart() throws Exception {
    try (AlertTopic topic = new AlertTopic()) {
      topic.publish(AlertTopic.firing("a"));
      topic.report(
          new Census(
              0,
              1,
              Micros.of(Instant.now()),
              Map.of(Subject.lane("llama", "a"), new Census.Load(4, Map.of()))));
      try (Alerting alerting = topic.alerting().withRouting();
          HttpApi api =
              new HttpApi(
                  Guard.onLoopback(KEYS),
                  null,
                  new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
                  () -> null)) {
        api.add(Alerting.endpoints(() -> Optional.of(alerting)));
        api.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        HttpCalls ops = new HttpCalls("http://127.0.0.1:" + api.port(), "ops");

        Awaitility.await()
            .atMost(Duration.ofMinutes(1))
            .untilAsserted(
                () -> {
                  assertThat(ops.get("/api/v1/routing").json().at("/nodes/0/open_requests").asInt())
                      .isEqualTo(4);
                  assertThat(ops.get("/api/v1/alerts").body()).contains("globex");
                });
        assertThat(ops.as("acme").get("/api/v1/alerts").body())
            .contains("\"firing\":1")
            .doesNotContain("globex");
        assertThat(ops.as("acme").get("/api/v1/alerts?node=a").json().get("alerts")).isEmpty();
        assertThat(ops.as("initech").get("/api/v1/alerts").json().get("alerts")).isEmpty();
        assertThat(ops.as("acme").get("/api/v1/alerts?tenant=globex").status()).isEqualTo(403);
        assertThat(ops.as("acme").get("/api/v1/routing").status()).isEqualTo(403);
      }
    }
  }
}
