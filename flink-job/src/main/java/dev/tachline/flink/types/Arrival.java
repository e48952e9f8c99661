package dev.tachline.flink.types;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Mark;
import dev.tachline.topics.EventRecords;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A record of the events topic, with the mark of a gateway that rejected it. */
public record Arrival(Delivery delivery, @Nullable Mark mark) {
  public static final TypeInformation<Arrival> TYPE =
      new ValueType<>(Arrival.class, new ArrivalSerializer());

  public static Arrival of(ConsumerRecord<byte[], byte[]> record) {
    return new Arrival(
        EventRecords.delivery(
            record.partition(),
            record.offset(),
            record.timestamp(),
            record.value(),
            record.headers()),
        EventRecords.mark(record.headers()));
  }
}
