package dev.tachline.app.released;

import static dev.tachline.core.alert.Alert.Severity.PAGE;
import static dev.tachline.core.alert.Alert.Severity.TICKET;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.config.ApiKey;
import dev.tachline.config.ConfigLoader;
import dev.tachline.config.Configuration;
import dev.tachline.config.KafkaSettings;
import dev.tachline.config.PrometheusSettings;
import dev.tachline.config.ProxyKey;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.Ceiling;
import dev.tachline.core.alert.Receiver;
import dev.tachline.core.billing.BillingSettings;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.policy.SpanRules;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.request.Rates;
import dev.tachline.core.retention.Retention;
import dev.tachline.core.retention.TimelineRule;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Every setting of the first release is still taken, and still means the same. */
class ReleasedConfigurationTest {
  private static final Configuration CONFIG =
      ConfigLoader.load(Release.file("every-setting.yaml"), Map.of("PROXY_KEY", "sk-1"));

  @Test
  void windowsAndSlos() {
    Policy policy = CONFIG.policy();

    assertThat(policy.labels()).containsExactly("version", "region");
    assertThat(policy.window()).isEqualTo(ofSeconds(5));
    assertThat(policy.timeouts()).isEqualTo(new Timeouts(ofMinutes(30), ofSeconds(45), ofDays(2)));
    assertThat(policy.slos())
        .containsExactly(
            new Slo(
                "chat",
                new Match("llama-*", "acme", "chat", Map.of("tier", "gold")),
                Map.of(
                    "ttft", ofMillis(300),
                    "tpot", ofNanos(500_000),
                    "itl", ofMillis(1500),
                    "e2e", ofMinutes(90),
                    "stage.queue", ofMillis(40)),
                0.995));
  }

  @Test
  void pricesAndBilling() {
    PriceList prices = CONFIG.policy().prices();

    assertThat(prices.currency()).isEqualTo("EUR");
    assertThat(prices.billed()).containsOnly(Status.OK, Status.ERROR);
    assertThat(prices.rules())
        .containsExactly(
            new PriceRule(
                "list",
                new Match(null, null, null, Map.of("tier", "gold")),
                Instant.parse("2026-02-01T08:00:00Z"),
                rates("1.40"),
                List.of(new PriceRule.Tier(200_000, rates("2.80")))));
    assertThat(CONFIG.billing())
        .isEqualTo(new BillingSettings(ZoneId.of("Europe/Berlin"), "Example GmbH", "EX-"));
  }

  @Test
  void retentionMetricsAndSpans() {
    var timelines = new TimelineRule(ofSeconds(1), 0.5, 1000);
    var service = new Attribution("qwen", "north", "gpu-1", "batch", Map.of(), null, null);

    assertThat(CONFIG.retention())
        .isEqualTo(
            new Retention(
                ofDays(1),
                ofDays(7),
                ofDays(100),
                ofDays(3000),
                ofDays(60),
                ofDays(30),
                timelines));
    assertThat(CONFIG.prometheus()).isEqualTo(new PrometheusSettings(50, ofMinutes(5)));
    assertThat(CONFIG.spans())
        .isEqualTo(
            new SpanRules(
                false,
                Map.of(
                    "model", "app.model",
                    "tenant", "app.customer",
                    "node", "app.pod",
                    "use_case", "app.feature",
                    "labels.version", "service.version"),
                List.of(new SpanRules.Service("vllm-*", service))));
  }

  @Test
  void alerts() {
    AlertRules rules = CONFIG.alerts().rules();
    var windows = new AlertRules.Windows(TICKET, ofHours(2), ofMinutes(10), 6);

    assertThat(rules.burn())
        .isEqualTo(new AlertRules.Burn(List.of(windows), 30, 15, List.of(tenant("acme-*"))));
    assertThat(rules.ceilings())
        .containsExactly(
            new Ceiling(
                "slow-start",
                95,
                "ttft",
                ofSeconds(2),
                ofMinutes(3),
                ofMinutes(5),
                new Match("qwen", null, null, Map.of()),
                Set.of(Ceiling.Split.NODE, Ceiling.Split.TENANT),
                25,
                TICKET));
    assertThat(rules.hung()).isEqualTo(new AlertRules.Hung(false, ofSeconds(20), 5, TICKET));
    assertThat(rules.silent()).isEqualTo(new AlertRules.Silent(false, ofMinutes(4), ofHours(2)));
    assertThat(rules.budgets())
        .containsExactly(new AlertRules.Budget(tenant("acme"), new BigDecimal("5E+3"), PAGE));
    assertThat(CONFIG.alerts().receivers())
        .containsExactly(
            new Receiver(
                "main",
                Receiver.Form.ALERTMANAGER,
                "https://alerts.example.com",
                null,
                "Bearer am-token",
                Set.of(PAGE)),
            new Receiver(
                "ops",
                Receiver.Form.SLACK,
                "https://chat.example.com/hook",
                "a-secret-that-signs-each-call",
                "Bearer hook-token",
                Set.of(TICKET)));
  }

  @Test
  void connectionsAndKeys() {
    assertThat(CONFIG.kafka())
        .isEqualTo(
            new KafkaSettings(
                "llm",
                12,
                (short) 3,
                Map.of("security.protocol", "SSL"),
                Map.of("num.standby.replicas", "1")));
    assertThat(CONFIG.registry()).isEqualTo(Map.of("basic.auth.user.info", "user:word"));
    assertThat(CONFIG.broker().fsync()).isTrue();
    assertThat(CONFIG.proxyKeys()).containsExactly(new ProxyKey("sk-1", "acme", "chat"));
    assertThat(CONFIG.authKeys())
        .containsExactly(
            new ApiKey("key-from-a-file", ApiKey.Role.ADMIN, null),
            new ApiKey(
                "sha256:2c26b46b68ffc68ff99b453c1d30413413422d706483bfa0f98a5e886266e7ae",
                ApiKey.Role.VIEWER,
                null),
            new ApiKey("node-key", ApiKey.Role.INGEST, null),
            new ApiKey("acme-key", ApiKey.Role.TENANT, "acme"));
  }

  private static Match tenant(String pattern) {
    return new Match(null, pattern, null, Map.of());
  }

  private static Rates rates(String input) {
    return new Rates(
        new BigDecimal(input),
        new BigDecimal("0.26"),
        new BigDecimal("1.75"),
        new BigDecimal("4.40"),
        new BigDecimal("5"));
  }
}
