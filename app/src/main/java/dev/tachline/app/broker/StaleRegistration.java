package dev.tachline.app.broker;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.utils.Time;

/**
 * What the controller remembers of the broker's last run, which must go before the broker starts.
 *
 * <p>Otherwise the new broker reads that it still leads every partition, and sets about finishing
 * the transactions that a crash left. When the old session then ends, the partitions have no leader
 * for a moment. Kafka 4.4 takes that to mean that they were deleted, and drops their commit or
 * abort markers. Those transactions stay open for good, and no read_committed consumer passes them.
 */
final class StaleRegistration {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration PAUSE = Duration.ofMillis(50);

  private StaleRegistration() {}

  /** Runs the controller alone, just for this. */
  static void remove(Path log) {
    int port = LocalPorts.anyFree();
    KafkaConfig config =
        new KafkaConfig(BrokerSettings.controllerAlone(log, port), /* doLog= */ false);
    KafkaRaftServer controller = new KafkaRaftServer(config, Time.SYSTEM);
    try {
      controller.startup();
      onceLoaded(() -> unregister(LocalPorts.HOST + ":" + port), PATIENCE);
    } finally {
      controller.shutdown();
      controller.awaitShutdown();
    }
  }

  /** A controller answers before it has loaded its log, and until then knows no version. */
  static void onceLoaded(Runnable call, Duration patience) {
    long started = System.nanoTime();
    while (true) {
      try {
        call.run();
        return;
      } catch (CompletionException e) {
        if (!(e.getCause() instanceof UnsupportedVersionException)
            || System.nanoTime() - started >= patience.toNanos()) {
          throw e;
        }
        Time.SYSTEM.sleep(PAUSE.toMillis());
      }
    }
  }

  private static void unregister(String controller) {
    try (Admin admin = Admin.create(Map.of("bootstrap.controllers", controller))) {
      admin
          .unregisterBroker(BrokerSettings.NODE_ID)
          .all()
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    } catch (CompletionException e) {
      // The last run may have ended before its broker registered.
      if (!(e.getCause() instanceof BrokerIdNotRegisteredException)) {
        throw e;
      }
    }
  }
}
