package dev.tachline.bench.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/**
 * How the product is set up for a run. The seed also picks standby tasks and threads, so that four
 * seeds in a row cover each mix.
 *
 * @param shippedTimeouts leave Kafka's timeouts as they are, where a run would shorten them
 */
record Settings(long seed, boolean shippedTimeouts) {
  static final int PARTITIONS = 3;
  static final int WINDOW_SECONDS = 5;
  static final int LOST_SECONDS = 8;

  private static final Duration SHIPPED_TRANSACTION_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration SHORT_TRANSACTION_TIMEOUT = Duration.ofSeconds(12);

  int standbys() {
    return Math.floorMod(seed, 2);
  }

  int threads() {
    return 1 + Math.floorMod(seed, 4) / 2;
  }

  Duration transactionTimeout() {
    return shippedTimeouts ? SHIPPED_TRANSACTION_TIMEOUT : SHORT_TRANSACTION_TIMEOUT;
  }

  Map<String, String> broker() {
    return shippedTimeouts
        ? Map.of()
        : Map.of(
            "broker.session.timeout.ms", "6000",
            "broker.heartbeat.interval.ms", "1000",
            "metadata.max.idle.interval.ms", "0",
            "controller.quorum.fetch.timeout.ms", "3000",
            "num.network.threads", "1",
            "num.io.threads", "2",
            "group.coordinator.threads", "1",
            "replica.lag.time.max.ms", "8000",
            "transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
  }

  /** Writes the configuration file into the folder. */
  Path write(Path folder) {
    String yaml =
        Oracle.TERMS
            + """
            window: %ds
            timeouts: {lost: %ds, incomplete: 5s}
            kafka:
              partitions: %d
              streams:
                num.standby.replicas: %d
                num.stream.threads: %d
            """
                .formatted(WINDOW_SECONDS, LOST_SECONDS, PARTITIONS, standbys(), threads());
    if (!shippedTimeouts) {
      yaml +=
          """
              session.timeout.ms: 8000
              heartbeat.interval.ms: 1000
              transaction.timeout.ms: %d
              request.timeout.ms: 8000
          """
              .formatted(transactionTimeout().toMillis());
      // More threads or replicas at the shipped pace would keep three brokers on two cores busy.
      yaml += standbys() > 0 || threads() > 1 ? "    commit.interval.ms: 1000\n" : "";
    }
    try {
      return Files.writeString(folder.resolve("tachline.yaml"), yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
