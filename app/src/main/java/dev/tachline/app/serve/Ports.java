package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.broker.LocalPorts;
import dev.tachline.app.cli.CommandFailure;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import org.jspecify.annotations.Nullable;

/** Finds out about ports before anything slow starts. */
final class Ports {
  static final int DEFAULT_KAFKA = 7421;

  private Ports() {}

  static void requireFree(InetSocketAddress address) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(address);
    } catch (IOException e) {
      throw cannotListen(address, e);
    }
  }

  static CommandFailure cannotListen(InetSocketAddress address, Exception cause) {
    // The system's message is in the user's language, so find out by trying.
    boolean isTaken =
        canListen(new InetSocketAddress(address.getAddress(), 0))
            && (address.getPort() >= 1024 || String.valueOf(cause.getMessage()).contains("in use"));
    String message =
        isTaken
            ? "Port " + address.getPort() + " is in use. Stop the other process or pass --port."
            : "Cannot listen on %s port %d: %s. Check --host and --port."
                .formatted(address.getHostString(), address.getPort(), cause.getMessage());
    return new CommandFailure(FAILED, message, cause);
  }

  /** The port that was asked for; else the preferred one if it is free; else any. */
  static int forBroker(@Nullable Integer asked, int preferred, int httpPort) {
    if (asked != null && asked != 0) {
      if (!LocalPorts.isFree(asked)) {
        throw new CommandFailure(
            FAILED,
            "Port " + asked + " is in use. Stop the other process or pass another --kafka-port.");
      }
      return asked;
    }
    int port = asked == null ? preferred : LocalPorts.anyFree();
    while (port == httpPort || !LocalPorts.isFree(port)) {
      port = LocalPorts.anyFree();
    }
    return port;
  }

  /** A URL that works on this machine. */
  static String url(InetSocketAddress address, int port) {
    InetAddress host = address.getAddress();
    if (host.isAnyLocalAddress()) {
      return "http://" + LocalPorts.HOST + ":" + port;
    }
    String name = host.getHostAddress();
    return "http://" + (host instanceof Inet6Address ? "[" + name + "]" : name) + ":" + port;
  }

  private static boolean canListen(InetSocketAddress address) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(address);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
