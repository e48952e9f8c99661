package dev.tachline.config;

import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a running process makes of a configuration that it has read again.
 *
 * @param inForce the new keys, SLOs and prices, with all else as it was
 * @param applied the settings that this changes
 * @param restartRequired those that differ in the file, and stay as they were
 */
public record ConfigChange(
    Configuration inForce, List<String> applied, List<String> restartRequired) {
  private static final List<Named> SETTINGS =
      List.of(
          new Named("labels", config -> config.policy().labels()),
          new Named("slos", config -> config.policy().slos()),
          new Named("prices.currency", config -> config.policy().prices().currency()),
          new Named("prices.bill", config -> config.policy().prices().billed()),
          new Named("prices.rules", config -> config.policy().prices().rules()),
          new Named("billing.time_zone", config -> config.billing().timeZone()),
          new Named("billing.issuer", config -> config.billing().issuer()),
          new Named("billing.number_prefix", config -> config.billing().numberPrefix()),
          new Named("timeouts.lost", config -> config.policy().timeouts().lost()),
          new Named("timeouts.incomplete", config -> config.policy().timeouts().incomplete()),
          new Named("timeouts.horizon", config -> config.policy().timeouts().horizon()),
          new Named("window", config -> config.policy().window()),
          new Named("retention", Configuration::retention),
          new Named("prometheus", Configuration::prometheus),
          new Named("otlp", Configuration::spans),
          new Named("proxy.keys", Configuration::proxyKeys),
          new Named("alerts", Configuration::alerts),
          new Named("kafka.topic_prefix", config -> config.kafka().topicPrefix()),
          new Named("kafka.partitions", config -> config.kafka().partitions()),
          new Named(
              "kafka.replication", config -> Optional.ofNullable(config.kafka().replication())),
          new Named("kafka.client", config -> config.kafka().client()),
          new Named("kafka.streams", config -> config.kafka().streams()),
          new Named("registry", Configuration::registry),
          new Named("broker.fsync", Configuration::broker),
          new Named("auth.keys", Configuration::authKeys));

  private record Named(String name, Function<Configuration, Object> value) {}

  public static ConfigChange between(Configuration old, Configuration read) {
    Policy policy = old.policy();
    Configuration next =
        new Configuration(
            new Policy(
                policy.labels(),
                read.policy().slos(),
                prices(policy.prices(), read.policy().prices()),
                policy.timeouts(),
                policy.window()),
            old.billing(),
            old.spans(),
            old.retention(),
            old.prometheus(),
            read.proxyKeys(),
            old.alerts(),
            old.kafka(),
            old.registry(),
            old.broker(),
            read.authKeys());
    return new ConfigChange(next, differences(old, next), differences(next, read));
  }

  /**
   * Rates in a new currency must not be charged in the old one, in which budgets are set too. And
   * the store keeps its rules when it is given none, so the pipeline does the same.
   */
  private static PriceList prices(PriceList old, PriceList read) {
    boolean emptied = read.rules().isEmpty() && !old.rules().isEmpty();
    return emptied || !read.currency().equals(old.currency()) ? old : read;
  }

  private static List<String> differences(Configuration one, Configuration other) {
    return SETTINGS.stream()
        .filter(setting -> !setting.value().apply(one).equals(setting.value().apply(other)))
        .map(Named::name)
        .toList();
  }
}
