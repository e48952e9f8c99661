package dev.tachline.app;

import dev.tachline.app.broker.LocalPorts;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out each free port on 127.0.0.1 once. */
public final class FreePort {
  private static final Set<Integer> TAKEN = ConcurrentHashMap.newKeySet();

  private FreePort() {}

  public static int take() {
    while (true) {
      // Below the range that outgoing connections use, one of which could take it meanwhile.
      int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
      if (TAKEN.add(port) && LocalPorts.isFree(port)) {
        return port;
      }
    }
  }
}
