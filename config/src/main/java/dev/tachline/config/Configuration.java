package dev.tachline.config;

import dev.tachline.core.billing.BillingSettings;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.SpanRules;
import dev.tachline.core.retention.Retention;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Everything that the configuration file can say. Its text form holds no secret.
 *
 * @param registry schema registry client settings, under Confluent's names
 */
public record Configuration(
    Policy policy,
    BillingSettings billing,
    SpanRules spans,
    Retention retention,
    PrometheusSettings prometheus,
    List<ProxyKey> proxyKeys,
    AlertSettings alerts,
    KafkaSettings kafka,
    Map<String, String> registry,
    BrokerSettings broker,
    List<ApiKey> authKeys) {

  public static final Configuration DEFAULT =
      new Configuration(
          Policy.DEFAULT,
          BillingSettings.DEFAULT,
          SpanRules.DEFAULT,
          Retention.DEFAULT,
          PrometheusSettings.DEFAULT,
          List.of(),
          AlertSettings.DEFAULT,
          KafkaSettings.DEFAULT,
          Map.of(),
          BrokerSettings.DEFAULT,
          List.of());

  public Configuration {
    proxyKeys = List.copyOf(proxyKeys);
    registry = Map.copyOf(registry);
    authKeys = List.copyOf(authKeys);
  }

  @Override
  public String toString() {
    return "Configuration[policy=%s, kafka=%s, registry=%s, broker=%s, authKeys=%s]"
        .formatted(policy, kafka, new TreeSet<>(registry.keySet()), broker, authKeys);
  }
}
