package dev.tachline.bench.rig;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;

/** A Kafka cluster on 127.0.0.1. Each node is a broker and a controller, in a JVM of its own. */
public record Brokers(String bootstrapServers, List<Child> nodes) {
  private static final Jvm OPTIMIZING = Jvm.AS_SHIPPED.with("-Xmx1g", "-XX:+UseSerialGC");

  public static Brokers one(Rig rig) throws IOException {
    return start(rig, 1, OPTIMIZING, Map.of());
  }

  /** Returns once every node serves. With three or more, topics default to three replicas. */
  public static Brokers start(Rig rig, int count, Jvm jvm, Map<String, String> overrides)
      throws IOException {
    List<String> clients = addresses(rig, count);
    List<String> controllers = addresses(rig, count);
    String voters =
        IntStream.range(0, count)
            .mapToObj(node -> node + "@" + controllers.get(node))
            .collect(Collectors.joining(","));
    String cluster = Uuid.randomUuid().toString();
    List<Child> nodes = new ArrayList<>();
    for (int node = 0; node < count; node++) {
      String name = "broker-" + node;
      Properties settings = shared(count);
      settings.put("node.id", Integer.toString(node));
      settings.put("log.dirs", rig.folder(name + "/log").toString());
      settings.put(
          "listeners",
          "PLAINTEXT://" + clients.get(node) + ",CONTROLLER://" + controllers.get(node));
      settings.put("controller.quorum.voters", voters);
      settings.putAll(overrides);
      Path file = rig.folder(name).resolve("server.properties");
      try (Writer out = Files.newBufferedWriter(file)) {
        settings.store(out, null);
      }
      nodes.add(rig.java(name, jvm, BrokerMain.class, file.toString(), cluster));
    }
    nodes.forEach(Brokers::awaitStarted);
    return new Brokers(String.join(",", clients), List.copyOf(nodes));
  }

  /** A node says this only once it holds its own ports. */
  private static void awaitStarted(Child node) {
    node.await(Pattern.compile(Pattern.quote(BrokerMain.STARTED)));
  }

  private static List<String> addresses(Rig rig, int count) {
    return IntStream.range(0, count).mapToObj(node -> "127.0.0.1:" + rig.port()).toList();
  }

  private static Properties shared(int count) {
    String replicas = Integer.toString(Math.min(count, 3));
    String inSync = count < 3 ? "1" : "2";
    Properties settings = new Properties();
    settings.put("process.roles", "broker,controller");
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("auto.create.topics.enable", "false");
    settings.put("default.replication.factor", replicas);
    settings.put("min.insync.replicas", inSync);
    settings.put("offsets.topic.num.partitions", Integer.toString(count));
    settings.put("offsets.topic.replication.factor", replicas);
    settings.put("transaction.state.log.num.partitions", Integer.toString(count));
    settings.put("transaction.state.log.replication.factor", replicas);
    settings.put("transaction.state.log.min.isr", inSync);
    settings.put("group.initial.rebalance.delay.ms", "0");
    settings.put("log.cleaner.dedupe.buffer.size", "16777216");
    return settings;
  }
}
