package dev.tachline.app.cli;

import static dev.tachline.app.cli.CommandFailure.BAD_USAGE;
import static dev.tachline.app.cli.CommandFailure.FAILED;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;

/** The value of {@code --kafka}, and a connection for a command that must not wait for long. */
public final class Brokers {
  private static final Pattern BROKER =
      Pattern.compile("(?:[\\w-]+://)?([\\w.%-]+|\\[[\\w:.%]+]):(\\d{1,5})");
  private static final int MAX_PORT = 65_535;

  private Brokers() {}

  /**
   * The addresses, with their names not looked up.
   *
   * @throws CommandFailure for bad usage
   */
  public static List<InetSocketAddress> parse(String brokers) {
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (String broker : brokers.split(",", -1)) {
      Matcher parts = BROKER.matcher(broker.strip());
      if (!parts.matches() || Integer.parseInt(parts.group(2)) > MAX_PORT) {
        String shown = broker.replaceFirst("(?s).*@", "...@");
        throw new CommandFailure(
            BAD_USAGE, "--kafka: \"" + shown + "\" is not HOST:PORT, such as kafka1:9092.");
      }
      addresses.add(
          InetSocketAddress.createUnresolved(parts.group(1), Integer.parseInt(parts.group(2))));
    }
    return addresses;
  }

  /**
   * A client that has had an answer, and gives each later call {@code timeout}.
   *
   * @throws CommandFailure with the cause and what to do
   */
  public static Admin connect(String brokers, Map<String, String> client, Duration timeout) {
    requireOneListening(brokers, timeout);
    Map<String, Object> settings = new HashMap<>(client);
    settings.put(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, brokers);
    settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) timeout.toMillis());
    settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) timeout.toMillis());
    Admin admin;
    try {
      admin = Admin.create(settings);
    } catch (KafkaException e) {
      throw new CommandFailure(BAD_USAGE, "kafka.client cannot be used: " + Causes.describe(e), e);
    }
    try {
      admin.describeCluster().nodes().toCompletionStage().toCompletableFuture().join();
      return admin;
    } catch (CompletionException e) {
      admin.close(Duration.ZERO);
      throw new CommandFailure(
          FAILED, "Kafka at " + brokers + " " + explain(Causes.unwrap(e), client), e);
    }
  }

  private static void requireOneListening(String brokers, Duration timeout) {
    List<InetSocketAddress> addresses = parse(brokers);
    Set<String> causes = new LinkedHashSet<>();
    for (InetSocketAddress each : addresses) {
      Duration share = Duration.ofSeconds(Math.max(1, timeout.toSeconds() / addresses.size()));
      Optional<String> cause =
          Reach.obstacle(each.getHostString(), each.getPort(), /* tls= */ false, share);
      if (cause.isEmpty()) {
        return;
      }
      causes.add(cause.get());
    }
    throw new CommandFailure(
        FAILED,
        "Cannot reach Kafka at %s: %s. Check --kafka, and that the brokers run."
            .formatted(brokers, String.join(", or ", causes)));
  }

  private static String explain(Throwable fault, Map<String, String> client) {
    if (fault instanceof SslAuthenticationException) {
      return "failed the TLS handshake: %s. Check ssl.truststore.location in kafka.client, and that the certificate names this host."
          .formatted(Causes.describe(fault));
    }
    if (fault instanceof AuthenticationException) {
      return "refused the login: %s. Check sasl.mechanism and sasl.jaas.config in kafka.client."
          .formatted(Causes.describe(fault));
    }
    return "takes connections, but gave no answer over %s. Check security.protocol in kafka.client, and that the brokers' advertised listeners can be reached from here."
        .formatted(client.getOrDefault("security.protocol", "PLAINTEXT"));
  }
}
