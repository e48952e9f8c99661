package dev.tachline.app.peers;

import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Compose files, as far as they can be checked with no container engine. */
@Tag("peers")
class ComposeIT {
  @TempDir static Path folder;
  private static Compose plain;
  private static Compose demo;

  @BeforeAll
  static void resolve() throws Exception {
    plain = Compose.of(folder, "compose.yaml");
    demo = Compose.demo(folder);
  }

  @Test
  void tachlineLoadsItsOptionsAndConfiguration() throws Exception {
    plain.container("tachline", identity()).assertLoads();
    demo.container("tachline", identity()).assertLoads();
  }

  @Test
  void everyPortIsPublishedOnLoopbackAlone() {
    List<JsonNode> ports = demo.project().findParents("published");

    assertThat(ports).hasSize(6);
    assertThat(ports).extracting(port -> port.path("host_ip").asText()).containsOnly("127.0.0.1");
  }

  @Test
  void everyServerHasAHealthCheckAndEveryMountExists() {
    assertThat(demo.project().path("services").properties())
        .filteredOn(service -> !service.getValue().path("healthcheck").has("test"))
        .extracting(Map.Entry::getKey)
        .containsExactlyInAnyOrder("grants", "traffic");
    assertThat(demo.project().findParents("bind"))
        .isNotEmpty()
        .allSatisfy(mount -> assertThat(Path.of(mount.path("source").asText())).exists());
  }

  @Test
  void theDemoSharesNoVolumeWithRealData() {
    assertThat(demo.project().path("volumes").findValuesAsText("name"))
        .doesNotContainAnyElementsOf(plain.project().path("volumes").findValuesAsText("name"));
  }

  @Test
  void kafkaKnowsAndAcceptsEverySettingOfItsService() {
    Properties settings = new Properties();
    for (Map.Entry<String, JsonNode> each :
        plain.service("kafka").path("environment").properties()) {
      String name = each.getKey().replaceFirst("^KAFKA_", "").replace('_', '.');
      settings.put(name.toLowerCase(Locale.ROOT), each.getValue().asText());
    }

    assertThat(KafkaConfig.configDef().names()).containsAll(settings.stringPropertyNames());
    assertThat(KafkaConfig.fromProps(settings, false).nodeId()).isEqualTo(1);
  }
}
