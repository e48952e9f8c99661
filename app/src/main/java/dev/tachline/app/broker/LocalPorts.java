package dev.tachline.app.broker;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Ports on 127.0.0.1, the only address that the embedded broker listens on. */
public final class LocalPorts {
  public static final String HOST = "127.0.0.1";

  private LocalPorts() {}

  public static boolean isFree(int port) {
    try {
      return probe(port) == port;
    } catch (IOException e) {
      return false;
    }
  }

  /** A port that was free a moment ago. */
  public static int anyFree() {
    try {
      return probe(0);
    } catch (IOException e) {
      throw new UncheckedIOException("No port is free on " + HOST + ".", e);
    }
  }

  private static int probe(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port));
      return socket.getLocalPort();
    }
  }
}
