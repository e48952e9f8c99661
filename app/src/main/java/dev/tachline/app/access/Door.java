package dev.tachline.app.access;

import dev.tachline.app.route.Guard;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.security.cert.X509Certificate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the HTTP port is protected.
 *
 * @param tls null for plain HTTP
 */
public record Door(Guard guard, @Nullable KeyCertOptions tls) {

  /** The server's own, if it has TLS. */
  public Optional<X509Certificate> certificate() {
    return tls instanceof PemKeyCertOptions pem
        ? PemFiles.first(pem.getCertValue())
        : Optional.empty();
  }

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
