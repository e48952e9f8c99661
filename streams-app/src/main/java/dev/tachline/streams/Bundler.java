package dev.tachline.streams;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/**
 * Hands Kafka Streams each poll's records of an events partition as one record. Streams spends more
 * on a record, in queues, contexts and metrics, than the join spends on an event.
 *
 * <p>The record has the offset of the first in its bundle, which is what Streams commits while it
 * waits. Once it is processed, Streams commits the position that the poll reached. Public only
 * because the consumer makes it by name.
 */
public final class Bundler implements ConsumerInterceptor<byte[], byte[]> {
  private static final String TOPIC_CONFIG = "tachline.bundled.topic";
  private static final String KEY = "tachline.bundle";
  private static final byte[] EMPTY = {};

  private String topic = "";

  /** Travels as a header, by reference. No header that came from a topic is of this class. */
  private record Bundle(List<ConsumerRecord<byte[], byte[]>> records) implements Header {
    @Override
    public String key() {
      return KEY;
    }

    @Override
    public byte[] value() {
      return EMPTY;
    }
  }

  /** Puts this behind any interceptors that the user gave the main consumer. */
  static void install(Properties streams, String topic) {
    String name = ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG;
    String others =
        Stream.of(StreamsConfig.mainConsumerPrefix(name), StreamsConfig.consumerPrefix(name), name)
            .filter(streams::containsKey)
            .findFirst()
            .map(streams::getProperty)
            .filter(classes -> !classes.isBlank())
            .map(classes -> classes + ",")
            .orElse("");
    streams.put(StreamsConfig.mainConsumerPrefix(name), others + Bundler.class.getName());
    streams.put(StreamsConfig.mainConsumerPrefix(TOPIC_CONFIG), topic);
  }

  /** The records that these headers carry; null if they are those of an ordinary record. */
  static @Nullable List<ConsumerRecord<byte[], byte[]>> recordsIn(Headers headers) {
    return headers.lastHeader(KEY) instanceof Bundle bundle ? bundle.records() : null;
  }

  @Override
  public void configure(Map<String, ?> settings) {
    topic = String.valueOf(settings.get(TOPIC_CONFIG));
  }

  @Override
  public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> polled) {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> passed = new HashMap<>();
    for (TopicPartition partition : polled.partitions()) {
      List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
      boolean bundled = records.size() > 1 && partition.topic().equals(topic);
      passed.put(partition, bundled ? List.of(bundle(records)) : records);
    }
    return new ConsumerRecords<>(passed, polled.nextOffsets());
  }

  private static ConsumerRecord<byte[], byte[]> bundle(
      List<ConsumerRecord<byte[], byte[]>> records) {
    ConsumerRecord<byte[], byte[]> first = records.get(0);
    return new ConsumerRecord<>(
        first.topic(),
        first.partition(),
        first.offset(),
        first.timestamp(),
        first.timestampType(),
        0,
        0,
        EMPTY,
        EMPTY,
        new RecordHeaders(new Header[] {new Bundle(records)}),
        first.leaderEpoch());
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void close() {}
}
