package dev.tachline.schemas.registry;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Whom a client trusts, and the certificate that the registry client shows. */
public final class ClientTls {
  private ClientTls() {}

  /**
   * Trusts the authorities in a PEM file, in place of the JVM's. Host names are still checked.
   *
   * @throws IllegalArgumentException if the file has none
   */
  public static SSLContext trusting(Path pemFile) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trustIn(authorities(pemFile)), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JVM has TLS.", e);
    }
  }

  /** The certificates in a PEM file. Throws as {@link #trusting} does. */
  public static KeyStore authorities(Path pemFile) {
    try (InputStream in = Files.newInputStream(pemFile)) {
      KeyStore authorities = certificates(in);
      if (authorities.size() == 0) {
        throw new CertificateException();
      }
      return authorities;
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "Cannot read the authorities in " + pemFile + ". Check its path and permissions.", e);
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(pemFile + " is not a PEM file of certificates alone.", e);
    }
  }

  /** Null when no store is set, which leaves the JVM's own trust in force. */
  static @Nullable SSLContext context(ClientSettings settings) {
    KeyStore trusted = load(settings, "ssl.truststore");
    KeyStore own = load(settings, "ssl.keystore");
    if (trusted == null && own == null) {
      return null;
    }
    try {
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      String password = settings.text("ssl.key.password");
      keys.init(
          own,
          requireNonNullElse(
                  password != null ? password : settings.text("ssl.keystore.password"), "")
              .toCharArray());
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trustIn(trusted), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(
          "Cannot set up TLS for the schema registry: " + e.getMessage(), e);
    }
  }

  private static TrustManager[] trustIn(@Nullable KeyStore trusted)
      throws GeneralSecurityException {
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trusted);
    return trust.getTrustManagers();
  }

  private static @Nullable KeyStore load(ClientSettings settings, String prefix) {
    String location = settings.text(prefix + ".location");
    if (location == null) {
      return null;
    }
    String type = requireNonNullElse(settings.text(prefix + ".type"), KeyStore.getDefaultType());
    String password = settings.text(prefix + ".password");
    try (InputStream in = Files.newInputStream(Path.of(location))) {
      if (type.equals("PEM") && prefix.equals("ssl.truststore")) {
        return certificates(in);
      }
      KeyStore store = KeyStore.getInstance(type);
      store.load(in, password == null ? null : password.toCharArray());
      return store;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException(
          "Cannot read " + prefix + ".location (" + location + ") as " + type + ": " + e, e);
    }
  }

  private static KeyStore certificates(InputStream pem)
      throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (Certificate certificate :
        CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
      store.setCertificateEntry("certificate-" + store.size(), certificate);
    }
    return store;
  }
}
