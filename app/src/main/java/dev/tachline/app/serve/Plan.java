package dev.tachline.app.serve;

import dev.tachline.app.access.Door;
import dev.tachline.config.Configuration;
import dev.tachline.schemas.Topics;
import dev.tachline.topics.Role;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one process will run.
 *
 * @param kafka null for the embedded broker
 * @param kafkaPort null unless the user chose one
 * @param registry null for the embedded registry
 * @param db null for the database in the data folder
 * @param acceptedLoss names the one loss of results that the sink may go on after; null for none
 * @param simulated whether this is the demo
 */
public record Plan(
    Configuration configuration,
    Set<Role> roles,
    Path dataDir,
    InetSocketAddress address,
    Door door,
    @Nullable String kafka,
    @Nullable Integer kafkaPort,
    boolean fsync,
    @Nullable URI registry,
    @Nullable String db,
    @Nullable Instant acceptedLoss,
    boolean simulated) {

  public Plan {
    ServeOptions.require(!dataDir.toString().isEmpty(), "--data-dir is empty. Name a folder.");
  }

  static Plan ofDemo(Configuration configuration, Path dataDir, PortOptions ports) {
    return new Plan(
        configuration,
        EnumSet.allOf(Role.class),
        dataDir,
        ports.address(),
        ports.door(List.of(), "Leave out --host"),
        null,
        ports.kafkaPort(),
        /* fsync= */ false,
        null,
        null,
        null,
        /* simulated= */ true);
  }

  public boolean runs(Role role) {
    return roles.contains(role);
  }

  public boolean needsKafka() {
    return runs(Role.INGEST) || runs(Role.STREAMS) || runs(Role.SINKS) || kafka != null;
  }

  public boolean needsStore() {
    return runs(Role.SINKS) || runs(Role.API);
  }

  boolean embedsBroker() {
    return needsKafka() && kafka == null;
  }

  /** A URL that works on this machine, once the system has chosen the port. */
  String url(int port) {
    String plain = HttpPort.url(address, port);
    return door.tls() == null ? plain : plain.replace("http:", "https:");
  }

  public Topics topics() {
    return new Topics(configuration.kafka().topicPrefix());
  }

  /** What is allowed, but seldom meant. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    door.warning().ifPresent(warnings::add);
    if (runs(Role.API) && !runs(Role.SINKS) && db == null) {
      warnings.add(
          "Without the sinks role or --db, nothing adds to the database that the API reads.");
    }
    if (kafka != null && registry == null && needsKafka() && roles.size() < Role.values().length) {
      warnings.add(
          "This process has a schema registry of its own. Give the others that share its topics"
              + " this one, or give them all the same --registry.");
    }
    if (kafka != null && fsync) {
      warnings.add("broker.fsync does nothing with --kafka. It is for the embedded broker.");
    }
    return warnings;
  }

  /** The URLs are left out, as they may hold passwords. */
  @Override
  public String toString() {
    return "Plan[roles=" + roles + ", dataDir=" + dataDir + ", address=" + address + "]";
  }
}
