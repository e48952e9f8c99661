package dev.tachline.app.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real Kafka broker and its KRaft controller, on 127.0.0.1. */
public final class EmbeddedBroker implements AutoCloseable {
  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /**
   * Returns once the broker serves clients.
   *
   * @param dir made and formatted on first use
   * @param fsync whether each write reaches the disk before it is acknowledged
   */
  public static EmbeddedBroker start(Path dir, int port, boolean fsync) {
    return start(dir, port, fsync, settings -> {});
  }

  static EmbeddedBroker start(
      Path dir, int port, boolean fsync, Consumer<Map<String, String>> adjust) {
    Path log = dir.toAbsolutePath().resolve("log");
    if (log.toString().contains(",")) {
      throw new IllegalArgumentException(
          "Kafka would read " + dir + " as a list of folders. Use a path with no comma.");
    }
    boolean rested = LongRest.endsAt(log, Instant.now());
    if (Files.exists(log)) {
      StaleRegistration.remove(log);
    } else {
      try {
        format(log);
      } catch (IOException e) {
        throw new UncheckedIOException("Could not prepare " + log + ": " + e.getMessage(), e);
      }
    }
    int controllerPort = LocalPorts.anyFree();
    while (controllerPort == port) {
      controllerPort = LocalPorts.anyFree();
    }
    Map<String, String> settings = BrokerSettings.of(log, port, controllerPort, fsync);
    if (rested) {
      LongRest.delayRetention(settings);
    }
    adjust.accept(settings);
    KafkaConfig config = new KafkaConfig(settings, /* doLog= */ false);
    KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
    try {
      server.startup();
    } catch (RuntimeException e) {
      server.shutdown();
      throw e;
    }
    return new EmbeddedBroker(server, port);
  }

  /**
   * Kafka ends the JVM on a fault that it cannot bear, such as a full disk. This runs just before.
   */
  public static void onFatalFault(Runnable lastWords) {
    Exit.Procedure halt =
        (status, message) -> {
          lastWords.run();
          Runtime.getRuntime().halt(1);
        };
    Exit.setExitProcedure(halt);
    Exit.setHaltProcedure(halt);
  }

  public String bootstrapServers() {
    return LocalPorts.HOST + ":" + port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  /** Formats a draft and renames it, so that a crash leaves either a whole log folder or none. */
  private static void format(Path log) throws IOException {
    Path draft = log.resolveSibling("log.new");
    Utils.delete(draft.toFile());
    Files.createDirectories(draft);
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(BrokerSettings.NODE_ID)
          .setClusterId(Uuid.randomUuid().toString())
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .setControllerListenerName(BrokerSettings.CONTROLLER)
          .setMetadataLogDirectory(draft.toString())
          .setDirectories(List.of(draft.toString()))
          .run();
    } catch (Exception e) {
      throw new IOException(e.getMessage(), e);
    }
    try (Stream<Path> files = Files.walk(draft)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        // Kafka makes its snapshot read-only, so only root could open it for writing.
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
          channel.force(true);
        }
      }
    }
    Files.move(draft, log, StandardCopyOption.ATOMIC_MOVE);
  }
}
