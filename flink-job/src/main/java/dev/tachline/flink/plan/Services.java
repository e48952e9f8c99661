package dev.tachline.flink.plan;

import dev.tachline.flink.settings.ShippedConfig;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import java.io.Serializable;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/** How to reach Kafka and the schema registry. */
public record Services(ShippedConfig config, String brokers, URI registry) implements Serializable {
  /** The settings for every Kafka client. */
  public Map<String, String> kafka() {
    Map<String, String> settings = new HashMap<>(config.load().kafka().client());
    settings.put("bootstrap.servers", brokers);
    return settings;
  }

  public Admin admin() {
    return Admin.create(new HashMap<String, Object>(kafka()));
  }

  public SchemaRegistry schemas() {
    return HttpSchemaRegistry.create(registry, config.load().registry());
  }

  /** Registers the schemas of these topics. */
  public WireFormat wire(Topics topics) {
    return WireFormat.connect(schemas(), topics);
  }

  /** The registry's address can hold a password. */
  @Override
  public String toString() {
    return "Services[" + brokers + "]";
  }
}
