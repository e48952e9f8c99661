package dev.tachline.app.topology;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.SchemaRegistry;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;

/** Kafka Streams or Flink, on topics of its own. */
public abstract class TestEngine extends TestTopics {
  protected final Map<String, String> kafka;

  protected TestEngine(Map<String, String> kafka, Topics topics, SchemaRegistry registry) {
    super(kafka, topics, registry);
    this.kafka = kafka;
  }

  /** Starts it, from where it stopped if it has run before. */
  public abstract void start();

  /** Stops it as an operator would. */
  public abstract void stop();

  public final Admin openAdmin() {
    return Admin.create(Map.<String, Object>copyOf(kafka));
  }
}
