package dev.tachline.app.proxy;

import static dev.tachline.app.proxy.ProxyCommand.badUsage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;

/** Reads the file of {@code --upstream-ca}. */
final class Authorities {
  private Authorities() {}

  static KeyStore read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("authority-" + store.size(), each);
      }
      if (store.size() == 0) {
        throw new CertificateException();
      }
      return store;
    } catch (IOException e) {
      throw badUsage("Cannot read --upstream-ca " + file + ". Check its path and permissions.");
    } catch (GeneralSecurityException e) {
      throw badUsage("--upstream-ca " + file + " is not a PEM file of certificates alone.");
    }
  }
}
