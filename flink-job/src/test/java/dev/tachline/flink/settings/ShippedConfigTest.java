package dev.tachline.flink.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.config.ClientCheck;
import dev.tachline.config.Configuration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShippedConfigTest {
  @Test
  void itNeedsNoFileAndCarriesOnlyTheVariablesThatTheFileNames(@TempDir Path dir) throws Exception {
    Path file =
        Files.writeString(
            dir.resolve("a.yaml"), "kafka: {topic_prefix: '${PREFIX}', partitions: '${N:-7}'}");
    byte[] sent =
        InstantiationUtil.serializeObject(
            ShippedConfig.read(file, Map.of("PREFIX", "eu", "OTHER", "hunter2"), ClientCheck.NONE));
    Files.delete(file);

    ShippedConfig received = InstantiationUtil.deserializeObject(sent, getClass().getClassLoader());

    assertThat(received.load().kafka().topicPrefix()).isEqualTo("eu");
    assertThat(received.load().kafka().partitions()).isEqualTo(7);
    assertThat(new String(sent, ISO_8859_1)).doesNotContain("hunter2");
  }

  @Test
  void noFileMeansTheDefaults() {
    assertThat(ShippedConfig.DEFAULT.load().policy()).isEqualTo(Configuration.DEFAULT.policy());
  }
}
