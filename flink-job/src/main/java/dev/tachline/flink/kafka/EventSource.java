package dev.tachline.flink.kafka;

import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.types.Arrival;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Follows the events topic. */
public final class EventSource {
  private EventSource() {}

  public static Source<Arrival, KafkaPartitionSplit, KafkaSourceEnumState> of(Plan plan) {
    Properties settings = new Properties();
    settings.putAll(plan.services().kafka());
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
    return KafkaSource.<Arrival>builder()
        .setTopics(plan.source().events())
        .setProperties(settings)
        .setDeserializer(new Unpacker())
        // The group shows the lag to the usual tools, and tells the streams role where to go on.
        .setGroupId(plan.source().group())
        .setStartingOffsets(start(plan))
        .build();
  }

  /** An offset that Kafka has deleted gives way to the earliest, and the join reports the gap. */
  private static OffsetsInitializer start(Plan plan) {
    List<Long> offsets = plan.firstOffsets();
    Map<TopicPartition, Long> places = new HashMap<>();
    for (int partition = 0; partition < offsets.size(); partition++) {
      places.put(new TopicPartition(plan.source().events(), partition), offsets.get(partition));
    }
    return OffsetsInitializer.offsets(places);
  }

  private static final class Unpacker implements KafkaRecordDeserializationSchema<Arrival> {
    private static final long serialVersionUID = 1;

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Arrival> out) {
      out.collect(Arrival.of(record));
    }

    @Override
    public TypeInformation<Arrival> getProducedType() {
      return Arrival.TYPE;
    }
  }
}
