package dev.tachline.flink;

import dev.tachline.app.FreePort;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.topology.EngineContract;
import dev.tachline.app.topology.TestTopics;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.util.FileUtils;

/**
 * One {@code tachline serve} for all tests: the broker, the registry, and Kafka Streams on a prefix
 * of its own. It needs its own JVM, as its Kafka client is not the connector's.
 */
final class SharedServer {
  static final String STREAMS_PREFIX = "streams";

  private static final AtomicInteger PREFIXES = new AtomicInteger();
  private static SharedServer shared;

  final String brokers;
  final URI registryUrl;

  private SharedServer() throws IOException {
    Path dir = Files.createTempDirectory("tachline-flink-server");
    Path config = Files.writeString(dir.resolve("tachline.yaml"), on(STREAMS_PREFIX, yaml()));
    int port = FreePort.take();
    TachlineProcess server =
        TachlineProcess.start(
            dir,
            "serve",
            "--roles=streams",
            "--port=0",
            "--kafka-port=" + port,
            "--config=" + config);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.kill();
                  FileUtils.deleteDirectoryQuietly(dir.toFile());
                }));
    brokers = "127.0.0.1:" + port;
    registryUrl = URI.create(server.awaitReady().url() + "/registry");
  }

  static synchronized SharedServer get() {
    try {
      shared = shared == null ? new SharedServer() : shared;
      return shared;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What Kafka Streams runs with: the richest worked case's SLOs and prices. */
  static String yaml() throws IOException {
    return Files.readString(workedCase("mixed").resolve("config.yaml"))
            .replace("{model: llama-*}", "{model: \"*-*0*\"}")
        + EngineContract.timeouts(5, 5);
  }

  static Path workedCase(String name) {
    return Path.of(System.getProperty("tachline.root"), "app/src/test/resources/cases", name);
  }

  static String freshPrefix() {
    return "test" + PREFIXES.incrementAndGet();
  }

  /** The configuration with its topics named. */
  static String on(String prefix, String yaml) {
    return yaml
        + "kafka: {topic_prefix: %s, partitions: %d}\n".formatted(prefix, TestTopics.PARTITIONS);
  }

  Map<String, String> kafka() {
    return Map.of("bootstrap.servers", brokers);
  }

  SchemaRegistry registry() {
    return HttpSchemaRegistry.create(registryUrl, Map.of());
  }
}
