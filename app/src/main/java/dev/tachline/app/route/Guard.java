package dev.tachline.app.route;

import dev.tachline.config.ApiKey;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Whom a server answers, and for how long it works on one query.
 *
 * @param keys with none, anyone who reaches the port is an admin
 * @param hostNames in lower case: what a server without keys may be called, besides its addresses
 * @param onNetwork whether it listens beyond loopback
 */
public record Guard(
    List<ApiKey> keys, Set<String> hostNames, boolean onNetwork, Duration queryTime) {
  public static final int DEFAULT_QUERY_SECONDS = 30;

  public Guard {
    keys = List.copyOf(keys);
    hostNames = Set.copyOf(hostNames);
  }

  public static Guard onLoopback(List<ApiKey> keys) {
    return new Guard(keys, Set.of(), false, Duration.ofSeconds(DEFAULT_QUERY_SECONDS));
  }
}
