package dev.tachline.bench.throughput;

import dev.tachline.bench.load.Feeder;
import dev.tachline.bench.load.Totals;
import dev.tachline.bench.load.Workload;
import dev.tachline.config.KafkaSettings;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.TopicSetup;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/** Whole requests that wait in the events topic of a pipeline that has yet to start. */
public record Backlog(String bootstrapServers, Topics topics, Totals totals) {
  /** The product's default. */
  public static final int PARTITIONS = KafkaSettings.DEFAULT.partitions();

  /** Creates a pipeline's topics under a prefix, and fills its events topic. */
  public static Backlog write(
      String bootstrapServers, String prefix, Workload workload, long requests) {
    return write(bootstrapServers, prefix, workload, requests, Duration.ZERO);
  }

  /** Takes at least {@code spread} to fill it. */
  public static Backlog write(
      String bootstrapServers, String prefix, Workload workload, long requests, Duration spread) {
    Topics topics = new Topics(prefix);
    try (Admin admin = admin(bootstrapServers)) {
      TopicSetup.ensure(admin, topics, PARTITIONS, null);
    }
    try (Feeder feeder = new Feeder(bootstrapServers, registry(topics), topics)) {
      return new Backlog(bootstrapServers, topics, feeder.backlog(workload, requests, spread));
    }
  }

  /** A registry with the pipeline's schemas. It gives the same ids in every process. */
  public static LocalSchemaRegistry registry(Topics topics) {
    LocalSchemaRegistry registry = LocalSchemaRegistry.inMemory();
    WireFormat.connect(registry, topics);
    return registry;
  }

  public WireFormat wire() {
    return WireFormat.connect(registry(topics), topics);
  }

  static Admin admin(String bootstrapServers) {
    return Admin.create(Map.of("bootstrap.servers", bootstrapServers));
  }
}
