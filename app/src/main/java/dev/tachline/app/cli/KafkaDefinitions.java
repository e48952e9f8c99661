package dev.tachline.app.cli;

import dev.tachline.config.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.streams.StreamsConfig;

/** Judges settings by Kafka's own definitions. Its messages quote values, so none is passed on. */
final class KafkaDefinitions {
  private final Map<String, List<ConfigKey>> keys = new TreeMap<>();

  /** With {@code streamsAlone}, Streams has the last word on a name that a client defines too. */
  KafkaDefinitions(boolean streamsAlone) {
    define(ProducerConfig.configDef(), "", StreamsConfig.PRODUCER_PREFIX);
    define(AdminClientConfig.configDef(), "", StreamsConfig.ADMIN_CLIENT_PREFIX);
    define(
        ConsumerConfig.configDef(),
        "",
        StreamsConfig.CONSUMER_PREFIX,
        StreamsConfig.MAIN_CONSUMER_PREFIX,
        StreamsConfig.RESTORE_CONSUMER_PREFIX,
        StreamsConfig.GLOBAL_CONSUMER_PREFIX);
    ConfigDef streams = StreamsConfig.configDef();
    if (streamsAlone) {
      keys.keySet().removeAll(streams.names());
    }
    define(streams, "");
  }

  /** For each faulty name, the rest of a sentence that starts with it. */
  Map<String, String> faults(Set<String> names, Map<String, String> values) {
    Map<String, String> faults = new TreeMap<>();
    for (String name : names) {
      List<ConfigKey> known = keys.get(name);
      Optional<String> fault =
          known == null
              ? misspelling(name)
              : Optional.ofNullable(values.get(name))
                  .flatMap(
                      value ->
                          known.stream().flatMap(key -> fault(key, value).stream()).findFirst());
      fault.ifPresent(text -> faults.put(name, text));
    }
    return faults;
  }

  private void define(ConfigDef definitions, String... prefixes) {
    for (String prefix : prefixes) {
      for (ConfigKey key : definitions.configKeys().values()) {
        keys.computeIfAbsent(prefix + key.name, name -> new ArrayList<>()).add(key);
      }
    }
  }

  /** Any other unknown name may be a plug-in's. */
  private Optional<String> misspelling(String name) {
    return Spelling.nearMiss(name.replaceAll("[_-]", "."), List.copyOf(keys.keySet()))
        .map(known -> "is not a Kafka setting. Did you mean " + known + "?");
  }

  private static Optional<String> fault(ConfigKey key, String text) {
    // Parsing a class would load it, and a config provider fills in ${...} only later.
    if (key.type == ConfigDef.Type.CLASS || text.contains("${")) {
      return Optional.empty();
    }
    Object value;
    try {
      value = ConfigDef.parseType(key.name, text, key.type);
    } catch (ConfigException wrongType) {
      return Optional.of("is not " + describe(key.type) + ".");
    }
    if (key.validator != null) {
      try {
        key.validator.ensureValid(key.name, value);
      } catch (ConfigException | IllegalArgumentException refused) {
        String allowed = key.validator.toString();
        return Optional.of(
            "has a value that Kafka refuses."
                + (allowed.isBlank() || allowed.contains("@") ? "" : " It takes " + allowed + "."));
      }
    }
    return Optional.empty();
  }

  private static String describe(ConfigDef.Type type) {
    return switch (type) {
      case BOOLEAN -> "true or false";
      case SHORT -> "a whole number up to " + Short.MAX_VALUE;
      case INT -> "a whole number up to " + Integer.MAX_VALUE;
      case LONG -> "a whole number";
      case DOUBLE -> "a number";
      default -> "text";
    };
  }
}
