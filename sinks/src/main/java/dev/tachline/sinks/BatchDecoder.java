package dev.tachline.sinks;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts each record of the output topics in its place in a batch. */
final class BatchDecoder {
  private static final Logger LOG = LoggerFactory.getLogger(BatchDecoder.class);

  private final Map<String, BiConsumer<byte[], Batch>> decoders = new LinkedHashMap<>();
  private final Set<String> warnedTopics = new HashSet<>();

  BatchDecoder(Topics topics, WireFormat wire) {
    decoders.put(
        topics.requests(), (bytes, batch) -> batch.requests.add(wire.requests().decode(bytes)));
    decoders.put(
        topics.lateStages(),
        (bytes, batch) -> batch.lateStages.add(wire.lateStages().decode(bytes)));
    decoders.put(
        topics.windows(), (bytes, batch) -> batch.windows.add(wire.windows().decode(bytes)));
    decoders.put(
        topics.deadLetters(),
        (bytes, batch) -> batch.deadLetters.add(wire.deadLetters().decode(bytes)));
    decoders.put(
        topics.progress(),
        (bytes, batch) -> {
          Progress progress = wire.progress().decode(bytes);
          batch.progress.put(progress.partition(), progress);
        });
  }

  List<String> topics() {
    return List.copyOf(decoders.keySet());
  }

  /** A stray record becomes a dead letter: it must neither block the topic nor vanish. */
  void decode(ConsumerRecord<byte[], byte[]> record, Batch batch) {
    byte[] value = record.value();
    if (value == null) {
      return;
    }
    try {
      requireNonNull(decoders.get(record.topic())).accept(value, batch);
    } catch (IllegalArgumentException e) {
      if (warnedTopics.add(record.topic())) {
        LOG.error(
            "{} partition {} offset {} is not a record that Tachline wrote. It and any more like it are kept as dead letters.",
            record.topic(),
            record.partition(),
            record.offset());
      }
      batch.deadLetters.add(
          new DeadLetter(
              // A topic that was made anew repeats its offsets, but at later times.
              "sink:"
                  + record.topic()
                  + ":"
                  + record.partition()
                  + ":"
                  + record.timestamp()
                  + ":"
                  + record.offset(),
              Fault.MALFORMED,
              "The sink cannot read this record. " + e.getMessage(),
              TimeUnit.MILLISECONDS.toMicros(record.timestamp()),
              record.topic(),
              record.partition(),
              record.offset(),
              null,
              null,
              value,
              value.length));
    }
  }
}
