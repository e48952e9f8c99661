package dev.tachline.bench.faults;

import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Rig;
import java.util.List;
import java.util.stream.Stream;

/** A server with its own broker and registry. Usually it is its own store too. */
record EmbeddedSite(Node gateway, Node store, String brokers) implements Site, AutoCloseable {
  static EmbeddedSite start(Rig rig, String name, Jvm jvm, String... options) {
    int port = rig.port();
    List<String> all =
        Stream.concat(Stream.of("--kafka-port=" + port), Stream.of(options)).toList();
    Node server = Node.serve(rig, name, jvm, all);
    return new EmbeddedSite(server, server, "127.0.0.1:" + port);
  }

  @Override
  public List<Node> nodes() {
    return List.of(gateway, store).stream().distinct().toList();
  }

  @Override
  public List<Node> apis() {
    return List.of(store);
  }

  @Override
  public void close() {
    nodes().forEach(node -> node.child().close());
  }
}
