package dev.tachline.app;

import dev.tachline.app.services.Services;
import dev.tachline.schemas.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.Awaitility;

/** One real broker for all the tests in a JVM. Tests keep apart by topic prefix. */
public final class TestBroker {
  private static TestBroker shared;

  private final AtomicInteger prefixes = new AtomicInteger();
  private final String bootstrapServers = Services.shared().kafka();
  private final Admin admin;

  private TestBroker() {
    admin = Admin.create(Map.<String, Object>copyOf(clientSettings()));
  }

  public static synchronized TestBroker shared() {
    if (shared == null) {
      shared = new TestBroker();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> shared.admin.close(Duration.ZERO)));
    }
    return shared;
  }

  public String bootstrapServers() {
    return bootstrapServers;
  }

  public Map<String, String> clientSettings() {
    return Map.of("bootstrap.servers", bootstrapServers());
  }

  /** Shared: do not close it. */
  public Admin admin() {
    return admin;
  }

  /** Names that no other test uses. The topics are not created. */
  public Topics freshTopics() {
    return new Topics("test" + prefixes.incrementAndGet());
  }

  /** Waits until new topics take writes. A first batch that is refused can be refused for good. */
  public static void awaitLeaders(Admin admin, List<NewTopic> topics) {
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    for (NewTopic topic : topics) {
      for (int partition = 0; partition < topic.numPartitions(); partition++) {
        ends.put(new TopicPartition(topic.name(), partition), OffsetSpec.latest());
      }
    }
    Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .untilAsserted(() -> admin.listOffsets(ends).all().get());
  }
}
