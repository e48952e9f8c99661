package dev.tachline.flink;

import static dev.tachline.app.topology.Samples.chunk;
import static dev.tachline.app.topology.Samples.end;
import static dev.tachline.app.topology.Samples.instant;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.event.Tally;
import dev.tachline.flink.plan.Receipt;
import dev.tachline.topics.TopicSetup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * This version goes on from a savepoint of the first release, on a broker that knows nothing of its
 * last transaction. That is also how a broker is a week after the stop.
 */
class ReleasedSavepointIT {
  static final long BEGIN_MICROS = 1_614_679_200_000_000L;

  private static final String YAML =
      """
      window: 1s
      prices: {rules: [{name: list, per_million: {input: 2000, output: 0}}]}
      alerts: {budgets: [{tenant: acme, monthly: 1}]}
      """;
  private static final Path RELEASED =
      Path.of(System.getProperty("tachline.root"), "flink-job/src/test/resources/released/1");

  @TempDir Path dir;

  static FlinkEngine engine(Path dir) {
    return new FlinkEngine("released", YAML, dir);
  }

  @Test
  void openRequestsTheMemoryOfFinishedOnesAndUnpublishedWindowsCarryOn() throws Exception {
    try (FlinkEngine pipeline = engine(dir)) {
      leaveKafkaAsAtTheStop(pipeline);
      pipeline.savepoint = RELEASED.toUri().toString();
      pipeline.parallelism = 3;
      pipeline.start();
      pipeline.send(
          chunk("open", 1, BEGIN_MICROS + 290),
          end("open", 2, BEGIN_MICROS + 300),
          instant("done", "acme", BEGIN_MICROS));

      pipeline.await(
          () -> {
            assertThat(pipeline.out.tally()).isEqualTo(new Tally(4 + 2, 1, 1));
            assertThat(pipeline.out.windowsOf("pending")).hasSize(1);
          });
      assertThat(pipeline.out.requests)
          .extracting(
              record -> record.requestId(),
              record -> record.latency().ttftMicros(),
              record -> record.latency().maxGapMicros())
          .containsExactly(tuple("open", 250L, 40L));
      // The budget's month is long over.
      pipeline.await(
          () ->
              assertThat(pipeline.alerts)
                  .extracting(Alert::kind, Alert::state)
                  .containsExactly(tuple(Alert.Kind.BUDGET_EXCEEDED, "resolved")));

      pipeline.stop();
      pipeline.start();
      pipeline.send(instant("later", "later", BEGIN_MICROS));
      pipeline.await(() -> assertThat(pipeline.out.tally()).isEqualTo(new Tally(4 + 3, 1, 1)));
    }
  }

  /** What stands in for the events that were read would be rejected if it were read again. */
  private static void leaveKafkaAsAtTheStop(FlinkEngine pipeline) throws Exception {
    byte[] receipt = Files.readAllBytes(RELEASED.resolve("receipt"));
    List<Long> offsets = Receipt.decode(receipt).nextOffsets();
    for (int partition = 0; partition < offsets.size(); partition++) {
      for (long offset = 0; offset < offsets.get(partition); offset++) {
        pipeline.sendRaw(partition, null, new byte[] {'?'});
      }
    }
    pipeline.flush();

    Map<String, Object> kafka = Map.copyOf(SharedServer.get().kafka());
    try (Admin admin = pipeline.openAdmin();
        var producer =
            new KafkaProducer<>(kafka, new ByteArraySerializer(), new ByteArraySerializer())) {
      TopicSetup.claimForFlink(admin, pipeline.topics, null);
      String topic = pipeline.topics.flinkReceipts();
      producer.send(new ProducerRecord<>(topic, "receipt".getBytes(UTF_8), receipt)).get();
    }
  }
}
