package dev.tachline.app.route;

import dev.tachline.config.ApiKey;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Whom a server answers, and for how long it works on one query.
 *
 * @param keySource gives the keys in force. With none, anyone who reaches the port is an admin
 * @param hostNames in lower case: what a server without keys may be called, besides its addresses
 * @param onNetwork whether it listens beyond loopback
 */
public record Guard(
    Supplier<List<ApiKey>> keySource,
    Set<String> hostNames,
    boolean onNetwork,
    Duration queryTime) {
  public static final int DEFAULT_QUERY_SECONDS = 30;

  public Guard {

    hostNames = Set.copyOf(hostNames);
  }

  /** With keys that never change. */
  public Guard(List<ApiKey> keys, Set<String> hostNames, boolean onNetwork, Duration queryTime) {
    this(() -> keys, hostNames, onNetwork, queryTime);
  }

  public List<ApiKey> keys() {
    return keySource.get();
  }

  public Guard withKeysFrom(Supplier<List<ApiKey>> source) {
    return new Guard(source, hostNames, onNetwork, queryTime);
  }

  public static Guard onLoopback(List<ApiKey> keys) {
    return new Guard(keys, Set.of(), false, Duration.ofSeconds(DEFAULT_QUERY_SECONDS));
  }
}
