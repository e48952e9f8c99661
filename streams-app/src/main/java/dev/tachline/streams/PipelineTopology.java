package dev.tachline.streams;

import dev.tachline.schemas.Topics;
import dev.tachline.topics.Destination;
import dev.tachline.topics.TopicSetup;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/** Lays out the processors, stores and topics. Names here are part of the stored format. */
final class PipelineTopology {
  private PipelineTopology() {}

  static Topology build(Wiring wiring) {
    Topics topics = wiring.topics();
    String join = JoinProcessor.NAME;
    String merge = MergeProcessor.NAME;
    Topology topology = new Topology();

    History history = wiring.history();
    if (history == null) {
      topology.addSource("events", topics.events());
      topology.addSource("rerouted", topics.rerouted());
      topology.addProcessor(join, () -> new JoinProcessor(wiring), "events", "rerouted");
    } else {
      HistoryProcessor.addTo(topology, wiring, history);
    }
    addJournal(topology, join);
    topology.addStateStore(logged(QuickMissStore.supplier(JoinProcessor.REQUEST_STORE)), join);
    topology.addSink(
        Destination.REROUTED.name(), topics.rerouted(), among(wiring.partitions()), join);
    topology.addSink(
        Destination.PARTIALS.name(), topics.partials(), among(wiring.partitions()), join);
    topology.addSink(Destination.REPORTS.name(), topics.reports(), toFirst(), join);
    topology.addSink(Destination.REQUESTS.name(), topics.requests(), join);
    topology.addSink(Destination.LATE_STAGES.name(), topics.lateStages(), join);
    topology.addSink(Destination.USAGE.name(), topics.usage(), join);
    topology.addSink(Destination.DEAD_LETTERS.name(), topics.deadLetters(), join);

    topology.addSource("partials", topics.partials());
    topology.addProcessor(merge, () -> new MergeProcessor(wiring), "partials");
    addJournal(topology, merge);
    topology.addSink(Destination.WINDOWS.name(), topics.windows(), merge);
    topology.addSink(Destination.PROGRESS.name(), topics.progress(), merge);
    String judge = JudgeProcessor.NAME;
    topology.addSource("reports", topics.reports());
    topology.addProcessor(judge, () -> new JudgeProcessor(wiring), "reports");
    addJournal(topology, judge);
    topology.addSink(Destination.ALERTS.name(), topics.alerts(), judge);
    return topology;
  }

  private static void addJournal(Topology topology, String processor) {
    topology.addStateStore(
        logged(Stores.persistentKeyValueStore(JournaledProcessor.journalOf(processor))), processor);
    topology.addStateStore(BeforeCommit.store(JournaledProcessor.triggerOf(processor)), processor);
  }

  /** Only a closed segment is compacted, so small ones keep the replay after a crash short. */
  static StoreBuilder<KeyValueStore<Bytes, byte[]>> logged(KeyValueBytesStoreSupplier store) {
    return Stores.keyValueStoreBuilder(store, Serdes.Bytes(), Serdes.ByteArray())
        .withCachingDisabled()
        .withLoggingEnabled(
            Map.of(TopicConfig.SEGMENT_BYTES_CONFIG, TopicSetup.SMALL_SEGMENT_BYTES));
  }

  /** One judge reads every report, however many partitions someone gave their topic. */
  @SuppressWarnings("removal") // As below.
  private static StreamPartitioner<byte[], byte[]> toFirst() {
    return (topic, key, value, partitions) -> Optional.of(Set.of(0));
  }

  /**
   * A clock has no key and goes to every partition. Anything else is hashed by its key. A topic's
   * own count is not used, since it can grow before the state has moved.
   */
  @SuppressWarnings("removal") // The interface's only abstract method is the deprecated one.
  private static StreamPartitioner<byte[], byte[]> among(int partitions) {
    Set<Integer> all = IntStream.range(0, partitions).boxed().collect(Collectors.toSet());
    return (topic, key, value, inTopic) ->
        Optional.of(key == null ? all : Set.of(partitionOf(key, partitions)));
  }

  /** As Kafka's Java client picks it. */
  static int partitionOf(byte[] key, int partitions) {
    return Utils.toPositive(Utils.murmur2(key)) % partitions;
  }
}
