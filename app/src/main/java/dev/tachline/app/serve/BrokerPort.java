package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.broker.LocalPorts;
import dev.tachline.app.cli.CommandFailure;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A claim on a port for the embedded broker. Kafka takes seconds to bind its port, and a second
 * server could choose the same one meanwhile. So each holds the UDP port of that number, unread.
 */
final class BrokerPort implements AutoCloseable {
  static final int DEFAULT = 7421;
  private static final int ATTEMPTS = 100;

  private final DatagramSocket claim;

  private BrokerPort(DatagramSocket claim) {
    this.claim = claim;
  }

  /** The port that was asked for; else the preferred one if it is free; else any. */
  static BrokerPort choose(@Nullable Integer asked, int preferred, int httpPort) {
    if (asked != null && asked != 0) {
      String problem =
          "Port " + asked + " is in use. Stop the other process or pass another --kafka-port.";
      return claim(asked).orElseThrow(() -> new CommandFailure(FAILED, problem));
    }
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      int port = attempt == 0 && asked == null ? preferred : LocalPorts.anyFree();
      Optional<BrokerPort> claimed = port == httpPort ? Optional.empty() : claim(port);
      if (claimed.isPresent()) {
        return claimed.get();
      }
    }
    throw new CommandFailure(FAILED, "No port is free for the embedded Kafka broker.");
  }

  int number() {
    return claim.getLocalPort();
  }

  @Override
  public void close() {
    claim.close();
  }

  private static Optional<BrokerPort> claim(int port) {
    if (!LocalPorts.isFree(port)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new BrokerPort(new DatagramSocket(port, InetAddress.getLoopbackAddress())));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
