package dev.tachline.flink.run;

import dev.tachline.flink.plan.Services;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;

/** Whether Kafka and the schema registry are there. */
final class Servers {
  private static final int CALL_MILLIS = 5000;

  private final Services services;

  Servers(Services services) {
    this.services = services;
  }

  /**
   * Returns once both answer, having said what it waits for.
   *
   * @throws Failure if one is still away when {@code patience} ends
   */
  void await(Duration patience, Consumer<String> say) throws InterruptedException {
    long started = System.nanoTime();
    String said = "";
    while (true) {
      Optional<String> outage = kafkaOutage();
      outage = outage.isPresent() ? outage : registryOutage();
      if (outage.isEmpty()) {
        return;
      }
      if (Duration.ofNanos(System.nanoTime() - started).compareTo(patience) >= 0) {
        throw new Failure(Failure.FAILED, outage.get(), null);
      }
      if (!outage.get().equals(said)) {
        said = outage.get();
        say.accept("Waiting. " + said);
      }
      Thread.sleep(1000);
    }
  }

  Optional<String> kafkaOutage() throws InterruptedException {
    Admin admin;
    try {
      admin = services.admin();
    } catch (KafkaException e) {
      throw new Failure(
          Failure.FAILED,
          "Cannot make a Kafka client from --kafka and kafka.client: " + Failure.rootMessage(e),
          null);
    }
    try {
      admin.describeCluster(new DescribeClusterOptions().timeoutMs(CALL_MILLIS)).nodes().get();
      return Optional.empty();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof AuthenticationException refused) {
        throw new Failure(
            Failure.FAILED, "Kafka refused the login in kafka.client: " + refused.getMessage(), e);
      }
      return Optional.of(
          "Kafka does not answer at " + services.brokers() + ". Start it, or pass --kafka.");
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private Optional<String> registryOutage() {
    try {
      services.schemas().findById(1);
      return Optional.empty();
    } catch (RegistryUnavailableException e) {
      return Optional.of(e.getMessage() + " Check --registry.");
    } catch (IllegalArgumentException e) {
      throw new Failure(Failure.BAD_USAGE, String.valueOf(e.getMessage()), e);
    }
  }
}
