package dev.tachline.app.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tachline.app.FreePort;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerIT {
  @Test
  void startsAfterACrashInFormattingAndKeepsItsTopicsOnAnotherPort(@TempDir Path dir)
      throws Exception {
    Files.writeString(
        Files.createDirectory(dir.resolve("log.new")).resolve("meta.properties"), "versi");

    try (EmbeddedBroker broker = EmbeddedBroker.start(dir, FreePort.take(), false);
        Admin admin = connect(broker)) {
      admin.createTopics(List.of(new NewTopic("kept", 1, (short) 1))).all().get();
    }

    try (EmbeddedBroker broker = EmbeddedBroker.start(dir, FreePort.take(), true);
        Admin admin = connect(broker)) {
      ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, "kept");
      Config config = admin.describeConfigs(List.of(topic)).all().get().get(topic);
      assertThat(config.get("flush.messages").value()).isEqualTo("1");
    }
  }

  @Test
  void refusesAPathThatKafkaWouldSplit(@TempDir Path dir) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EmbeddedBroker.start(dir.resolve("a,b"), FreePort.take(), false))
        .withMessageContaining("no comma");
    assertThat(dir).isEmptyDirectory();
  }

  private static Admin connect(EmbeddedBroker broker) {
    return Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
  }
}
