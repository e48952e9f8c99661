package dev.tachline.bench.emitter;

import dev.tachline.bench.rig.Brokers;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.RegistryServer;
import dev.tachline.bench.rig.Rig;
import dev.tachline.bench.rig.Wait;
import dev.tachline.config.KafkaSettings;
import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The bytes that one serving node's events take in a broker's log, as Avro on default settings. */
record LogSize(long bytes, Recorded recorded) {
  private static final String TOPIC = Topics.DEFAULT.events();
  private static final List<TopicPartition> PARTITIONS =
      IntStream.range(0, KafkaSettings.DEFAULT.partitions())
          .mapToObj(number -> new TopicPartition(TOPIC, number))
          .toList();

  static LogSize measure(Rig rig, Duration length)
      throws IOException, ExecutionException, InterruptedException {
    Brokers brokers = Brokers.start(rig, 1, Jvm.THRIFTY, Map.of());
    Map<String, Object> client = Map.of("bootstrap.servers", brokers.bootstrapServers());
    LocalSchemaRegistry registry = LocalSchemaRegistry.inMemory();
    try (Admin admin = Admin.create(client);
        RegistryServer server = new RegistryServer(registry)) {
      NewTopic topic = new NewTopic(TOPIC, PARTITIONS.size(), (short) 1);
      admin
          .createTopics(List.of(topic.configs(Map.of("message.timestamp.type", "LogAppendTime"))))
          .all()
          .get();
      Destination kafka = Destination.kafka(brokers.bootstrapServers()).withRegistry(server.url());
      long requests;
      try (Emitter emitter = Emitter.to(kafka).node("gpu-7").build()) {
        requests = ServingNode.run(emitter, length);
      }
      Recorded recorded = readBack(client, WireFormat.connect(registry, Topics.DEFAULT));
      recorded.require(requests, requests * ServingNode.TOKENS_IN_REQUEST);
      long bytes =
          admin.describeLogDirs(List.of(0)).allDescriptions().get().values().stream()
              .flatMap(folders -> folders.values().stream())
              .flatMap(folder -> folder.replicaInfos().entrySet().stream())
              .filter(replica -> PARTITIONS.contains(replica.getKey()))
              .mapToLong(replica -> replica.getValue().size())
              .sum();
      return new LogSize(bytes, recorded);
    } finally {
      brokers.nodes().forEach(Child::close);
    }
  }

  double bytesPerToken() {
    return (double) bytes / recorded.timedChunks();
  }

  double tokensPerEvent() {
    return (double) recorded.timedChunks() / recorded.tokenEvents();
  }

  private static Recorded readBack(Map<String, Object> client, WireFormat format) {
    try (var consumer =
        new KafkaConsumer<>(client, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(PARTITIONS);
      consumer.seekToBeginning(PARTITIONS);
      Map<TopicPartition, Long> ends = consumer.endOffsets(PARTITIONS);
      List<Recorded> read = new ArrayList<>();
      Wait.until(
          "the events to be read back",
          () -> {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
              read.add(Recorded.of(format.decodeEvent(record.value(), null)));
            }
            return ends.entrySet().stream()
                .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
          });
      return read.stream().reduce(Recorded.NOTHING, Recorded::plus);
    }
  }
}
