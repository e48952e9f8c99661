package dev.tachline.app.access;

import dev.tachline.app.route.Guard;
import io.vertx.core.net.KeyCertOptions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the HTTP port is protected.
 *
 * @param tls null for plain HTTP
 */
public record Door(Guard guard, @Nullable KeyCertOptions tls) {

  /** What the user has chosen to leave open, if anything. */
  public Optional<String> warning() {
    if (guard.onNetwork() && guard.keys().isEmpty()) {
      return Optional.of(
          "There are no keys, so anyone who can reach this port can send events and read every tenant's data.");
    }
    return guard.onNetwork() && tls == null
        ? Optional.of(
            "Keys cross the network in the clear, unless a proxy adds TLS. See --tls-cert.")
        : Optional.empty();
  }
}
