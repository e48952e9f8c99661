package dev.tachline.flink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tachline.flink.plan.Receipt;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.Destination;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink.PrecommittingStatefulSinkWriter;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Passes records to Kafka's writer, and ends each transaction with a receipt. */
@SuppressWarnings("try") // Flink closes it, and declares what close throws.
final class OutputWriter
    implements PrecommittingStatefulSinkWriter<Outgoing, WriterState, KafkaCommittable> {
  private static final byte[] RECEIPT_KEY = "receipt".getBytes(UTF_8);
  private static final Context NO_TIME =
      new Context() {
        @Override
        public long currentWatermark() {
          return Long.MIN_VALUE;
        }

        @Override
        public @Nullable Long timestamp() {
          return null;
        }
      };

  private final PrecommittingStatefulSinkWriter<
          ProducerRecord<byte[], byte[]>, KafkaWriterState, KafkaCommittable>
      kafka;
  private final Map<Destination, String> topics = new EnumMap<>(Destination.class);
  private final String receipts;
  private final List<Long> nextOffsets;
  private final long writer = ThreadLocalRandom.current().nextLong();
  private long sequence;
  private @Nullable Receipt receipt;

  OutputWriter(
      PrecommittingStatefulSinkWriter<
              ProducerRecord<byte[], byte[]>, KafkaWriterState, KafkaCommittable>
          kafka,
      Topics output,
      long sequence,
      List<Long> nextOffsets) {
    this.kafka = kafka;
    this.receipts = output.flinkReceipts();
    this.sequence = sequence;
    this.nextOffsets = new ArrayList<>(nextOffsets);
    for (Destination destination : Destination.values()) {
      topics.put(destination, destination.topicIn(output));
    }
  }

  @Override
  public void write(Outgoing outgoing, Context context) throws IOException, InterruptedException {
    if (outgoing instanceof Outgoing.Position position) {
      nextOffsets.set(position.partition(), position.nextOffset());
    } else if (outgoing instanceof Outgoing.Entry entry) {
      // Reports have no key and must stay in order, however many partitions their topic was given.
      Integer partition = entry.key() == null ? 0 : null;
      kafka.write(
          new ProducerRecord<>(
              topics.get(entry.destination()), partition, entry.key(), entry.value()),
          context);
    }
  }

  /** Flink calls this before each checkpoint, and once more when the input ends. */
  @Override
  public void flush(boolean endOfInput) throws IOException, InterruptedException {
    receipt = new Receipt(++sequence, writer, System.currentTimeMillis(), List.copyOf(nextOffsets));
    kafka.write(new ProducerRecord<>(receipts, 0, RECEIPT_KEY, receipt.encode()), NO_TIME);
    kafka.flush(endOfInput);
  }

  @Override
  public Collection<KafkaCommittable> prepareCommit() throws IOException, InterruptedException {
    return kafka.prepareCommit();
  }

  @Override
  public List<WriterState> snapshotState(long checkpointId) throws IOException {
    return List.of(new WriterState(requireNonNull(receipt), kafka.snapshotState(checkpointId)));
  }

  @Override
  public void close() throws Exception {
    kafka.close();
  }
}
