package dev.tachline.app.topology;

import dev.tachline.app.TestBroker;
import dev.tachline.core.policy.Policy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class AbandonedTransactionIT {
  @TempDir Path dir;

  @Test
  void whatADeadInstanceLeftOpenDoesNotBlockTheOthersUntilItTimesOut() throws Exception {
    try (TestPipeline pipeline = new TestPipeline(TestPipeline.quick(Policy.DEFAULT, 5, 5), dir)) {
      String group = pipeline.topics.prefix() + ".internal.streams";
      Map<String, Object> settings = new HashMap<>(TestBroker.shared().clientSettings());
      settings.put("transactional.id", group + "-" + UUID.randomUUID() + "-1");
      settings.put("transaction.timeout.ms", 900_000);
      try (var dead =
          new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
        dead.initTransactions();
        dead.beginTransaction();
        dead.send(new ProducerRecord<>(pipeline.topics.rerouted(), 0, null, new byte[1])).get();

        pipeline.start();

        pipeline.awaitClock(0);
      }
    }
  }
}
