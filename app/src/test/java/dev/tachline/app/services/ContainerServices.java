package dev.tachline.app.services;

import dev.tachline.app.FreePort;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;

/** Apache's Kafka, Confluent's registry and PostgreSQL in containers, which end with this JVM. */
final class ContainerServices implements Services {
  static final Services SHARED =
      new ContainerServices(() -> DockerClientFactory.instance().dockerHostIpAddress());
  static final Duration PATIENCE = Duration.ofMinutes(3);

  /** The broker as other containers see it. */
  private static final String INNER_LISTENER = "kafka:19092";

  private static final int REGISTRY_PORT = 8081;

  private final Supplier<String> dockerHost;
  private KafkaContainer broker;
  private GenericContainer<?> registry;

  ContainerServices(Supplier<String> dockerHost) {
    this.dockerHost = dockerHost;
  }

  @Override
  public String kafka() {
    return broker().getBootstrapServers();
  }

  @Override
  public synchronized URI registry() {
    if (registry == null) {
      Network network = broker().getNetwork();
      GenericContainer<?> starting =
          new GenericContainer<>("confluentinc/cp-schema-registry:8.3.0");
      starting
          .withNetwork(network)
          .withNetworkAliases("registry")
          .withExposedPorts(REGISTRY_PORT)
          .withEnv("SCHEMA_REGISTRY_HOST_NAME", "registry")
          .withEnv("SCHEMA_REGISTRY_LISTENERS", "http://0.0.0.0:" + REGISTRY_PORT)
          .withEnv("SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS", "PLAINTEXT://" + INNER_LISTENER)
          .withEnv("SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR", "1")
          .waitingFor(Wait.forHttp("/subjects").withStartupTimeout(PATIENCE))
          .start();
      registry = starting;
    }
    return URI.create("http://" + registry.getHost() + ":" + registry.getMappedPort(REGISTRY_PORT));
  }

  @Override
  public TestDatabase newDatabase(Path folder) {
    return new ContainerDatabase(requireDocker(), FreePort.take());
  }

  private synchronized KafkaContainer broker() {
    if (broker == null) {
      requireDocker();
      KafkaContainer starting =
          new KafkaContainer("apache/kafka:4.4.0")
              .withNetwork(Network.newNetwork())
              .withListener(INNER_LISTENER)
              // As on the embedded broker, which the tests were written for.
              .withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
              .withEnv("KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS", "1")
              .withEnv("KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS", "1000")
              .withStartupTimeout(PATIENCE);
      starting.start();
      broker = starting;
    }
    return broker;
  }

  /** Returns the host on which containers' ports are published. */
  private String requireDocker() {
    try {
      return dockerHost.get();
    } catch (IllegalStateException e) {
      throw new IllegalStateException(
          "-Pcontainers needs a running Docker engine, and Testcontainers found none. Start one, or"
              + " leave the profile out to test against local processes.",
          e);
    }
  }
}
