package dev.tachline.flink;

import static dev.tachline.app.topology.Samples.instant;
import static dev.tachline.app.topology.TestTopics.nowMicros;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TachlineProcess;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar for {@code flink run}, on a cluster of separate processes. */
class ShadedJarIT {
  private static final Path JAR =
      Path.of(System.getProperty("tachline.root"), "flink-job/target/tachline-flink.jar");
  private static final String CONFIG =
      """
      window: 1s
      prices: {rules: [{per_million: {input: "${RATE}", output: 0}}]}
      auth: {keys: [{key: "${SECRET}-key", role: admin}]}
      registry:
        basic.auth.credentials.source: USER_INFO
        basic.auth.user.info: "flink:${SECRET}"
      kafka:
        topic_prefix: %s
        client:
          ssl.key.password: "${SECRET}"
          a.plug.in.token: hunter2-in-the-file
      """;

  @Test
  void itHoldsTheConnectorButNeitherFlinkNorALogger() throws Exception {
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains("org/apache/flink/connector/kafka/sink/KafkaSink.class")
          .noneMatch(
              name ->
                  name.matches(
                      "(org/apache/flink/(runtime|core|api)/|org/slf4j/|ch/qos/|org/rocksdb/|logback).*"));
    }
  }

  @Test
  void theConfigurationReachesTaskManagersAndItsSecretsShowNowhere(@TempDir Path dir)
      throws Exception {
    SharedServer server = SharedServer.get();
    try (FlinkEngine topics = new FlinkEngine("", dir);
        SessionCluster cluster = new SessionCluster(dir)) {
      Path config =
          Files.writeString(dir.resolve("tachline.yaml"), CONFIG.formatted(topics.topics.prefix()));
      cluster.start();

      TachlineProcess submit =
          cluster.flink(
              Map.of("RATE", "7", "SECRET", "hunter2-in-the-environment"),
              "run",
              "--detached",
              JAR.toString(),
              "--config=" + config,
              "--kafka=" + server.brokers,
              "--registry=" + server.registryUrl);
      assertThat(submit.awaitExit()).as(submit.err()).isZero();
      Files.delete(config);
      topics.send(instant("r1", "acme", nowMicros()));

      topics.await(() -> assertThat(topics.out.usage).hasSize(1));
      assertThat(topics.out.usage.get(0).cost()).isEqualByComparingTo(new BigDecimal("0.007"));
      String job = "/jobs/" + cluster.rest.get("/jobs").json().at("/jobs/0/id").asText();
      for (String page :
          List.of(
              "", "/config", "/plan", "/exceptions", "/jobmanager/config", "/checkpoints/config")) {
        var answer = cluster.rest.get(job + page);
        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.body()).doesNotContain("hunter2");
      }
      assertThat(cluster.logs().lines().filter(line -> line.contains("hunter2"))).isEmpty();
      assertThat(cluster.logs()).contains("ssl.key.password = [hidden]");
    }
  }
}
