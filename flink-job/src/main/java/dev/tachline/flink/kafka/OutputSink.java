package dev.tachline.flink.kafka;

import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.plan.Receipt;
import dev.tachline.flink.plan.Receipts;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.Destination;
import dev.tachline.topics.TopicSetup;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.KafkaWriterState;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink;
import org.apache.flink.connector.kafka.sink.TwoPhaseCommittingStatefulSink.PrecommittingStatefulSinkWriter;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.connector.sink2.CommittableMessage;
import org.apache.flink.streaming.api.connector.sink2.SupportsPostCommitTopology;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Flink's transactional Kafka sink, with a receipt in each transaction and a check at each start.
 */
public final class OutputSink
    implements TwoPhaseCommittingStatefulSink<Outgoing, WriterState, KafkaCommittable>,
        SupportsPostCommitTopology<KafkaCommittable> {
  private static final long serialVersionUID = 1;

  /** Kafka shows a commit a moment after it confirms it. */
  private static final Duration COMMIT_WAIT = Duration.ofSeconds(30);

  private final Plan plan;
  private final KafkaSink<ProducerRecord<byte[], byte[]>> kafka;

  public OutputSink(Plan plan) {
    Properties settings = new Properties();
    settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    settings.put(ProducerConfig.BATCH_SIZE_CONFIG, String.valueOf(128 * 1024));
    // Nothing can be read before the checkpoint, which flushes.
    settings.put(ProducerConfig.LINGER_MS_CONFIG, "100");
    settings.put(
        ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
        String.valueOf(TopicSetup.MAX_INTERNAL_RECORD_BYTES));
    settings.putAll(plan.services().kafka());
    settings.put(
        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
        String.valueOf(plan.transactionTimeout().toMillis()));
    this.plan = plan;
    this.kafka =
        KafkaSink.<ProducerRecord<byte[], byte[]>>builder()
            .setKafkaProducerConfig(settings)
            .setRecordSerializer(new AsItIs(plan.outputPrefix()))
            .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
            .setTransactionalIdPrefix(plan.output().flinkReceipts())
            // A new id for each checkpoint would sit in the brokers' memory for a week.
            .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
            .build();
  }

  @Override
  public PrecommittingStatefulSinkWriter<Outgoing, WriterState, KafkaCommittable> createWriter(
      WriterInitContext context) {
    return restoreWriter(context, List.of());
  }

  @Override
  public PrecommittingStatefulSinkWriter<Outgoing, WriterState, KafkaCommittable> restoreWriter(
      WriterInitContext context, Collection<WriterState> states) {
    WriterState saved = states.stream().findFirst().orElse(null);
    Receipt own = saved == null ? plan.predecessor() : saved.receipt();
    Map<String, String> client = plan.services().kafka();
    // Before Kafka's writer starts, since that aborts the transactions of any job that is running.
    new Continuity(plan.outputPrefix(), () -> Receipts.last(client, plan.output()), COMMIT_WAIT)
        .require(own, saved != null);
    PrecommittingStatefulSinkWriter<
            ProducerRecord<byte[], byte[]>, KafkaWriterState, KafkaCommittable>
        writer = kafka.restoreWriter(context, saved == null ? List.of() : saved.kafka());
    LeakedAdmin.closeIn(writer);
    return new OutputWriter(
        writer,
        plan.output(),
        own == null ? 0 : own.sequence(),
        own == null ? plan.firstOffsets() : own.nextOffsets());
  }

  @Override
  public SimpleVersionedSerializer<WriterState> getWriterStateSerializer() {
    return new WriterState.Serializer(kafka.getWriterStateSerializer());
  }

  @Override
  public Committer<KafkaCommittable> createCommitter(CommitterInitContext context) {
    return new ForgivingCommitter(kafka.createCommitter(context));
  }

  @Override
  public SimpleVersionedSerializer<KafkaCommittable> getCommittableSerializer() {
    return kafka.getCommittableSerializer();
  }

  @Override
  public void addPostCommitTopology(DataStream<CommittableMessage<KafkaCommittable>> committed) {
    kafka.addPostCommitTopology(committed);
  }

  private record AsItIs(String outputPrefix)
      implements KafkaRecordSerializationSchema<ProducerRecord<byte[], byte[]>>,
          KafkaDatasetFacetProvider {
    @Override
    public ProducerRecord<byte[], byte[]> serialize(
        ProducerRecord<byte[], byte[]> record, KafkaSinkContext context, Long timestamp) {
      return record;
    }

    /** Where the sink looks for transactions that a crash left open. */
    @Override
    public Optional<KafkaDatasetFacet> getKafkaDatasetFacet() {
      Topics topics = new Topics(outputPrefix);
      List<String> names =
          Stream.concat(
                  Stream.of(topics.flinkReceipts()),
                  Arrays.stream(Destination.values()).map(each -> each.topicIn(topics)))
              .toList();
      return Optional.of(
          new DefaultKafkaDatasetFacet(DefaultKafkaDatasetIdentifier.ofTopics(names)));
    }
  }
}
