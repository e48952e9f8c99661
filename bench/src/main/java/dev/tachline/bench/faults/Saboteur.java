package dev.tachline.bench.faults;

import static java.util.Objects.requireNonNull;

import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Postgres;
import dev.tachline.bench.rig.Wait;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Does the harm. To undo it, it does only what a supervisor would: it starts what it stopped. */
final class Saboteur {
  private final Cluster cluster;
  private final Traffic traffic;
  private final DirectRoute direct;
  private final Watch watch;
  private int schemas;

  /** Ends a fault. */
  interface Remedy {
    void apply() throws IOException;
  }

  Saboteur(Cluster cluster, Traffic traffic, DirectRoute direct, Watch watch) {
    this.cluster = cluster;
    this.traffic = traffic;
    this.direct = direct;
    this.watch = watch;
    direct.use(newSchema());
  }

  Remedy strike(Kind kind, Random random) throws IOException {
    return switch (kind) {
      case KILL_TOPOLOGY -> kill(List.of(pick(cluster.topologies(), random)));
      case KILL_SINK -> kill(List.of(pick(cluster.apis(), random)));
      case KILL_INGEST -> kill(List.of(cluster.gateway()));
      case KILL_BROKER, BROKER_OUTAGE -> kill(List.of(pick(cluster.brokerNodes(), random)));
      case KAFKA_OUTAGE -> kill(cluster.brokerNodes());
      case PAUSE_TOPOLOGY -> pause(pick(cluster.topologies(), random));
      case PAUSE_SINK -> pause(pick(cluster.apis(), random));
      case PAUSE_BROKER -> pause(pick(cluster.brokerNodes(), random));
      case LOST_STATE -> loseState(pick(cluster.topologies(), random));
      case SCALE -> scale(random);
      case REGISTRY_OUTAGE -> registryOutage();
      case KILL_DATABASE -> databaseOutage(true);
      case DATABASE_OUTAGE -> databaseOutage(false);
      case REPEATS -> misbehave(Traffic.Vice.REPEATS);
      case POISON -> misbehave(Traffic.Vice.POISON);
      case BAD_CLOCKS -> misbehave(Traffic.Vice.BAD_CLOCKS);
      case FULL_DISK -> throw new IllegalArgumentException("The cluster has no embedded store.");
    };
  }

  private static Remedy kill(List<Node> nodes) {
    Output.progress("    kill -9 %s", nodes);
    nodes.forEach(Node::kill);
    return () -> nodes.forEach(Node::restore);
  }

  private static Remedy pause(Node node) {
    Output.progress("    kill -STOP [%s]", node);
    node.pause();
    return node::restore;
  }

  private static Remedy loseState(Node node) {
    Remedy restart = kill(List.of(node));
    node.delete("data");
    return restart;
  }

  /** Goes from the usual two to one, three and one. A later remedy brings back a stale folder. */
  private Remedy scale(Random random) {
    List<Node> all = cluster.topologies();
    shrinkToOne(random);
    all.stream().filter(Node::isHarmed).forEach(Node::restore);
    if (all.size() < 3) {
      cluster.addTopology();
    }
    watch.untilReady();
    watch.untilStored(Instant.now());
    shrinkToOne(random);
    List<Node> stopped = all.stream().filter(Node::isHarmed).toList();
    return stopped.get(random.nextInt(stopped.size()))::restore;
  }

  private void shrinkToOne(Random random) {
    Node survivor = pick(cluster.topologies(), random);
    Output.progress("    stop every topology but %s", survivor);
    cluster.topologies().stream()
        .filter(node -> !node.isHarmed() && !node.equals(survivor))
        .forEach(Node::stop);
    watch.untilStored(Instant.now());
  }

  /** The topology needs the registry only for a schema that it has not seen, so one comes. */
  private Remedy registryOutage() {
    OwnSchema unseen = newSchema();
    Remedy restart = kill(List.of(cluster.gateway()));
    direct.use(unseen);
    return restart;
  }

  private OwnSchema newSchema() {
    String name = "Fleet" + schemas++;
    AtomicReference<Optional<OwnSchema>> schema = new AtomicReference<>();
    watch.until(
        () -> {
          Optional<OwnSchema> registered = OwnSchema.register(cluster.gateway().http(), name);
          schema.set(registered);
          return Watch.unless(registered.isPresent(), "the registry takes no schema");
        });
    return requireNonNull(schema.get()).orElseThrow();
  }

  private Remedy databaseOutage(boolean killed) throws IOException {
    Postgres database = cluster.database();
    if (killed) {
      ProcessHandle postmaster = database.postmaster();
      List<ProcessHandle> all =
          Stream.concat(Stream.of(postmaster), postmaster.descendants()).toList();
      all.forEach(ProcessHandle::destroyForcibly);
      Wait.until("PostgreSQL to die", () -> all.stream().noneMatch(ProcessHandle::isAlive));
    }
    database.close();
    return database::startAgain;
  }

  private Remedy misbehave(Traffic.Vice vice) {
    traffic.take(vice);
    return () -> traffic.drop(vice);
  }

  private static Node pick(List<Node> nodes, Random random) {
    List<Node> unharmed = nodes.stream().filter(node -> !node.isHarmed()).toList();
    return unharmed.get(random.nextInt(unharmed.size()));
  }
}
