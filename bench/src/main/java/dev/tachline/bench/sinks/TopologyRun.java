package dev.tachline.bench.sinks;

import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Wait;
import dev.tachline.core.window.WindowKey;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Has the topology turn a backlog of events into the records that a sink reads. */
final class TopologyRun {
  private static final Topics TOPICS = Topics.DEFAULT;

  private TopologyRun() {}

  /** Returns once every window is published, and the topology has stopped. */
  static Pace of(Site site, long requests) throws Exception {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", site.kafka, "isolation.level", "read_committed");
    try (Consumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> output = partitions(consumer, TOPICS.requests());
      Child topology = site.serve("topology", "--roles=streams").child();
      // Offsets also count the markers of transactions, which are a few in ten thousand.
      Pace pace =
          Pace.follow(
              topology,
              () -> Duration.ZERO,
              requests,
              () -> consumer.endOffsets(output).values().stream().mapToLong(Long::longValue).sum());
      awaitWindows(consumer, WireFormat.connect(site.registry, TOPICS), requests);
      topology.stop();
      return pace;
    }
  }

  private static void awaitWindows(
      Consumer<byte[], byte[]> consumer, WireFormat wire, long requests) {
    consumer.assign(partitions(consumer, TOPICS.windows()));
    consumer.seekToBeginning(consumer.assignment());
    AtomicLong counted = new AtomicLong();
    Wait.until(
        "the last window",
        () -> {
          for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
            counted.addAndGet(wire.windows().decode(record.value()).summary().requests());
          }
          return counted.get() >= WindowKey.Scope.values().length * requests;
        });
  }

  private static List<TopicPartition> partitions(Consumer<?, ?> consumer, String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(each -> new TopicPartition(topic, each.partition()))
        .toList();
  }
}
