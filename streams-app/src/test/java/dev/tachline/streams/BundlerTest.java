package dev.tachline.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

class BundlerTest {
  private static final TopicPartition EVENTS = new TopicPartition("events", 0);
  private static final TopicPartition OTHER = new TopicPartition("other", 0);

  @Test
  void aPollOfEventsIsOneRecordAtItsFirstOffsetAndKeepsItsNextOffset() {
    var events = List.of(record(EVENTS, 7), record(EVENTS, 9));
    var others = List.of(record(OTHER, 1), record(OTHER, 2));
    var next = Map.of(EVENTS, new OffsetAndMetadata(11), OTHER, new OffsetAndMetadata(3));
    Bundler bundler = new Bundler();
    bundler.configure(Map.of("tachline.bundled.topic", "events"));

    var passed =
        bundler.onConsume(new ConsumerRecords<>(Map.of(EVENTS, events, OTHER, others), next));

    assertThat(passed.records(EVENTS)).singleElement().returns(7L, ConsumerRecord::offset);
    assertThat(Bundler.recordsIn(passed.records(EVENTS).get(0).headers())).isEqualTo(events);
    assertThat(passed.records(OTHER)).isEqualTo(others);
    assertThat(passed.nextOffsets()).isEqualTo(next);
  }

  @Test
  void aSendersHeaderOfTheSameNameIsNoBundle() {
    assertThat(Bundler.recordsIn(new RecordHeaders().add("tachline.bundle", new byte[0]))).isNull();
  }

  @Test
  void theUsersInterceptorsStayAndSeeTheRecordsFirst() {
    Properties settings = new Properties();
    settings.put("consumer.interceptor.classes", "com.example.Tracer");

    Bundler.install(settings, "events");

    assertThat(settings.get("main.consumer.interceptor.classes"))
        .isEqualTo("com.example.Tracer,dev.tachline.streams.Bundler");
  }

  private static ConsumerRecord<byte[], byte[]> record(TopicPartition partition, long offset) {
    return new ConsumerRecord<>(
        partition.topic(), partition.partition(), offset, null, new byte[1]);
  }
}
