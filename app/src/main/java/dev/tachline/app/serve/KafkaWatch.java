package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.BAD_USAGE;
import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.cli.Causes;
import dev.tachline.app.cli.CommandFailure;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows whether Kafka answers, by asking it every second. */
final class KafkaWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaWatch.class);
  private static final int ANSWER_MILLIS = 3000;
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private final Admin admin;
  private final String servers;
  private final Lifetime lifetime;
  private volatile boolean away = true;

  private KafkaWatch(Admin admin, String servers, Lifetime lifetime) {
    this.admin = admin;
    this.servers = servers;
    this.lifetime = lifetime;
  }

  /** Waits until the brokers' names resolve, which in a new cluster takes a while. */
  static KafkaWatch open(Map<String, String> client, Lifetime lifetime, Consumer<String> say) {
    String servers = String.valueOf(client.get("bootstrap.servers"));
    Map<String, Object> settings = new HashMap<>(client);
    settings.putIfAbsent("client.id", "tachline-watch");
    boolean said = false;
    do {
      try {
        return new KafkaWatch(Admin.create(settings), servers, lifetime);
      } catch (KafkaException e) {
        String reason = Causes.describe(e);
        if (!reason.contains("No resolvable bootstrap urls")) {
          throw new CommandFailure(BAD_USAGE, "kafka.client cannot be used: " + reason, e);
        }
        if (!said) {
          say.accept("Waiting for Kafka at " + servers + ": no such host name is known yet.");
          said = true;
        }
      }
    } while (lifetime.pause(INTERVAL));
    throw new CancellationException();
  }

  /** Returns once Kafka has answered, and keeps asking from then on. */
  void awaitFirstAnswer(Consumer<String> say) {
    boolean said = false;
    for (Throwable fault = ask(); fault != null; fault = ask()) {
      if (fault instanceof AuthenticationException) {
        throw new CommandFailure(
            FAILED,
            "Kafka at " + servers + " refused kafka.client's settings: " + Causes.describe(fault),
            fault);
      }
      if (!lifetime.pause(INTERVAL)) {
        throw new CancellationException();
      }
      if (!said) {
        say.accept(
            "Waiting for Kafka at "
                + servers
                + ", which does not answer. Check --kafka, and TLS or SASL in kafka.client.");
        said = true;
      }
    }
    away = false;
    Thread watching = new Thread(() -> watch(say), "kafka watch");
    watching.setDaemon(true);
    watching.start();
  }

  /** Asks afresh, unless Kafka is known to be away. */
  boolean answersNow() {
    return !away && ask() == null;
  }

  Admin admin() {
    return admin;
  }

  /** Why the server is not ready, if that is because of Kafka. */
  Optional<String> outage() {
    return away ? Optional.of("Kafka does not answer.") : Optional.empty();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private void watch(Consumer<String> say) {
    while (lifetime.pause(INTERVAL)) {
      Throwable fault = ask();
      if (lifetime.isOver() || away == (fault != null)) {
        continue;
      }
      away = fault != null;
      if (fault != null) {
        LOG.warn("Kafka at {} does not answer. Waiting for it.", servers, fault);
      } else {
        say.accept("Kafka at " + servers + " answers again.");
      }
    }
  }

  /** Null if Kafka answered. */
  private @Nullable Throwable ask() {
    try {
      admin
          .describeCluster(new DescribeClusterOptions().timeoutMs(ANSWER_MILLIS))
          .nodes()
          .toCompletionStage()
          .toCompletableFuture()
          .join();
      return null;
    } catch (CompletionException | IllegalStateException e) {
      return Causes.unwrap(e);
    }
  }
}
