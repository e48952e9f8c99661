package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.broker.LocalPorts;
import dev.tachline.app.cli.CommandFailure;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** The HTTP port, which is tried before anything slow starts. */
public final class HttpPort {
  private HttpPort() {}

  public static void requireFree(InetSocketAddress address) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(address);
    } catch (IOException e) {
      throw cannotListen(address, e);
    }
  }

  public static CommandFailure cannotListen(InetSocketAddress address, Exception cause) {
    // Binding also fails for another machine's address, and below 1024 without the privilege.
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

  /** A URL that works on this machine. */
  public static String url(InetSocketAddress address, int port) {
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
