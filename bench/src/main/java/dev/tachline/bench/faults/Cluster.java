package dev.tachline.bench.faults;

import dev.tachline.bench.rig.BenchFailure;
import dev.tachline.bench.rig.Brokers;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Postgres;
import dev.tachline.bench.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;

/** Three brokers, a gateway with the registry, two topologies, two sinks and PostgreSQL. */
final class Cluster implements Site {
  private static final int BROKERS = 3;
  private static final int ADMIN_MILLIS = 3000;

  private final Rig rig;
  private final Jvm jvm;
  private final String bootstrapServers;
  private final List<String> common = new ArrayList<>();
  private final Postgres database;
  private final Admin admin;
  private final List<Node> brokerNodes;
  private final Node gateway;
  private final List<Node> topologies = new ArrayList<>();
  private final List<Node> sinks = new ArrayList<>();

  Cluster(Rig rig, Jvm jvm, Settings settings) throws IOException {
    this.rig = rig;
    this.jvm = jvm;
    database = Postgres.start(rig);
    Brokers started = Brokers.start(rig, BROKERS, jvm, settings.broker());
    bootstrapServers = started.bootstrapServers();
    brokerNodes = started.nodes().stream().map(child -> new Node(child, null)).toList();
    admin = Admin.create(Map.of("bootstrap.servers", bootstrapServers));
    rig.<AutoCloseable>own(() -> admin.close(Duration.ZERO));
    common.add("--config=" + settings.write(rig.folder("config")));
    common.add("--kafka=" + bootstrapServers);
    gateway = serve("ingest", "--roles=ingest");
    common.add("--registry=" + gateway.http().url() + "/registry");
    for (int i = 0; i < 2; i++) {
      addTopology();
      sinks.add(serve("sink-" + i, "--roles=sinks,api", "--db=" + database.jdbcUrl()));
    }
  }

  void addTopology() {
    topologies.add(serve("topology-" + topologies.size(), "--roles=streams"));
  }

  List<Node> topologies() {
    return topologies;
  }

  List<Node> brokerNodes() {
    return brokerNodes;
  }

  Postgres database() {
    return database;
  }

  @Override
  public List<Node> nodes() {
    return Stream.of(brokerNodes, List.of(gateway), topologies, sinks)
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Node> apis() {
    return sinks;
  }

  @Override
  public Node gateway() {
    return gateway;
  }

  @Override
  public String brokers() {
    return bootstrapServers;
  }

  @Override
  public Optional<String> trouble() {
    try {
      var listing = new ListTopicsOptions().listInternal(true).timeoutMs(ADMIN_MILLIS);
      Set<String> names = admin.listTopics(listing).names().get();
      var describing = new DescribeTopicsOptions().timeoutMs(ADMIN_MILLIS);
      return admin.describeTopics(names, describing).allTopicNames().get().values().stream()
          .filter(topic -> topic.partitions().stream().anyMatch(p -> p.isr().size() < BROKERS))
          .map(topic -> topic.name() + " lacks a replica")
          .findFirst();
    } catch (ExecutionException e) {
      return Optional.of("Kafka: " + e.getMessage());
    } catch (InterruptedException e) {
      throw new BenchFailure("The run was interrupted.", e);
    }
  }

  private Node serve(String name, String... options) {
    return Node.serve(rig, name, jvm, Stream.concat(common.stream(), Stream.of(options)).toList());
  }
}
