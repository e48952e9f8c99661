package dev.tachline.app.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.app.FreePort;
import dev.tachline.app.TachlineProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BrokerCrashIT {
  private static final TopicPartition PARTITION = new TopicPartition("tachline.requests", 0);

  @TempDir Path folder;
  private final int port = FreePort.take();
  private final String servers = "127.0.0.1:" + port;

  @Test
  void aTransactionThatExpiresWhileTheBrokerIsDownDoesNotBlockReadersForGood() throws Exception {
    try (TachlineProcess server = serve()) {
      server.awaitReady();
      var producer =
          new KafkaProducer<>(
              Map.of(
                  "bootstrap.servers",
                  servers,
                  "transactional.id",
                  "open",
                  "transaction.timeout.ms",
                  "2000"),
              new StringSerializer(),
              new StringSerializer());
      try {
        producer.initTransactions();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(PARTITION.topic(), 0, "key", "value")).get();
        server.kill();
      } finally {
        producer.close(Duration.ZERO);
      }
    }

    try (TachlineProcess server = serve()) {
      server.awaitReady();
      try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
        await()
            .atMost(TachlineProcess.PATIENCE)
            .untilAsserted(
                () -> assertThat(readableUpTo(admin)).as("the record and its marker").isEqualTo(2));
      }
    }
  }

  private static long readableUpTo(Admin admin) throws Exception {
    ListOffsetsOptions committed = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
    return admin
        .listOffsets(Map.of(PARTITION, OffsetSpec.latest()), committed)
        .partitionResult(PARTITION)
        .get()
        .offset();
  }

  private TachlineProcess serve() throws IOException {
    return TachlineProcess.start(
        folder, "serve", "--roles=ingest", "--port=0", "--kafka-port=" + port);
  }
}
