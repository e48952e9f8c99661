package dev.tachline.app.peers;

import dev.tachline.app.FreePort;
import dev.tachline.app.TachlineProcess;
import dev.tachline.app.access.Outcome;
import dev.tachline.app.broker.SecureBroker;
import dev.tachline.app.services.Services;
import dev.tachline.app.services.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A secured broker, Apicurio and PostgreSQL, and a process, a login and a file for each role. */
final class Installation {
  static final List<String> ROLES = List.of("ingest", "streams", "sinks", "api");

  SecureBroker broker;
  PeerProcess apicurio;
  private final Path folder;
  private final int registryPort = FreePort.take();
  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final Map<String, TachlineProcess> processes = new HashMap<>();
  private String database;

  Installation(Path folder) {
    this.folder = folder;
  }

  void startServices() throws Exception {
    apicurio = own(Peers.startApicurio(folder, registryPort));
    List<String> users =
        Stream.concat(
                Stream.of("admin", "tachline-owner"),
                ROLES.stream().map(role -> "tachline-" + role))
            .toList();
    broker = own(new SecureBroker(folder, users));
    TestDatabase postgres = own(Services.shared().newDatabase(folder.resolve("postgres")));
    postgres.start();
    database = postgres.url();
    apicurio.awaitOutput("Listening on: http://127.0.0.1:" + registryPort);
  }

  /** Writes the file of a role, or of {@code admin}, with its login. */
  Path configure(String who, String yaml) throws IOException {
    String login = broker.clientYaml(who.equals("admin") ? who : "tachline-" + who);
    return Files.writeString(
        folder.resolve(who + ".yaml"), "kafka: {partitions: 2, client: " + login + "}\n" + yaml);
  }

  /** Starts the role's process, killing any that it has. */
  TachlineProcess start(String role) throws IOException {
    if (processes.containsKey(role)) {
      processes.get(role).kill();
    }
    processes.put(role, own(TachlineProcess.start(folder, arguments("serve", role, role))));
    return processes.get(role);
  }

  TachlineProcess process(String role) {
    return processes.get(role);
  }

  Outcome check(String who, String roles) {
    return Outcome.of(
        Stream.concat(Stream.of(arguments("check", who, roles)), Stream.of("--timeout=30"))
            .toArray());
  }

  Outcome topics(String... options) {
    Stream<String> common =
        Stream.of(
            "topics", "--config=" + folder.resolve("admin.yaml"), "--kafka=" + broker.address());
    return Outcome.of(Stream.concat(common, Stream.of(options)).toArray());
  }

  void stop() throws Exception {
    for (AutoCloseable each : started) {
      each.close();
    }
  }

  private String[] arguments(String command, String who, String roles) {
    return new String[] {
      command,
      "--roles=" + roles,
      "--config=" + folder.resolve(who + ".yaml"),
      "--data-dir=" + folder.resolve(who),
      "--port=0",
      "--kafka=" + broker.address(),
      "--registry=http://127.0.0.1:" + registryPort + "/apis/ccompat/v6",
      "--db=" + database
    };
  }

  private <T extends AutoCloseable> T own(T part) {
    started.push(part);
    return part;
  }
}
