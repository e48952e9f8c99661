package dev.tachline.flink.run;

import dev.tachline.config.ClientCheck.Client;
import dev.tachline.config.Spelling;
import dev.tachline.schemas.registry.ClientSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;

/** Finds bad client settings before the job starts, where they would restart it for ever. */
final class ClientFaults {
  private ClientFaults() {}

  static Map<String, String> of(Client client, Set<String> names, Map<String, String> values) {
    return switch (client) {
      case REGISTRY -> ClientSettings.faults(names, values, Spelling::nearest);
      case KAFKA -> kafka(values);
      case STREAMS -> Map.of();
    };
  }

  private static Map<String, String> kafka(Map<String, String> values) {
    Map<String, String> literal = new HashMap<>(values);
    // A config provider fills these in later.
    literal.values().removeIf(value -> value.contains("${"));
    Map<String, String> faults = new HashMap<>();
    for (ConfigDef client : List.of(ProducerConfig.configDef(), ConsumerConfig.configDef())) {
      for (ConfigValue judged : client.validate(literal)) {
        if (literal.containsKey(judged.name()) && !judged.errorMessages().isEmpty()) {
          // Kafka's own message quotes the value.
          faults.put(judged.name(), "has a value that Kafka refuses.");
        }
      }
    }
    return faults;
  }
}
