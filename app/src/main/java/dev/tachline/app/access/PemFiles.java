package dev.tachline.app.access;

import static dev.tachline.app.access.DoorOptions.badUsage;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.X509KeyManager;

/**
 * Reads the server's certificate and key. A fault would otherwise show only to its first caller.
 */
final class PemFiles {
  private static final int MAX_BYTES = 1 << 20;

  private PemFiles() {}

  static KeyCertOptions read(Path certificateFile, Path keyFile) {
    Buffer chain = bytes("--tls-cert", certificateFile);
    var pem = new PemKeyCertOptions().setCertValue(chain).setKeyValue(bytes("--tls-key", keyFile));
    Certificate certificate =
        first(chain)
            .orElseThrow(
                () -> badUsage("--tls-cert " + certificateFile + " holds no PEM certificate."));
    if (!opens(pem, certificate)) {
      throw badUsage(
          "--tls-key %s is not the key of the first certificate in %s. It must be an RSA or EC key in PEM, with no passphrase."
              .formatted(keyFile, certificateFile));
    }
    return pem;
  }

  static Optional<X509Certificate> first(Buffer chain) {
    // One file may hold both the key and the chain.
    String text = chain.toString();
    String from = text.substring(Math.max(0, text.indexOf("-----BEGIN CERTIFICATE")));
    try {
      return Optional.of(
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(Buffer.buffer(from).getBytes())));
    } catch (CertificateException e) {
      return Optional.empty();
    }
  }

  /** Whether the certificate vouches for what the key signs. */
  private static boolean opens(PemKeyCertOptions pem, Certificate certificate) {
    String algorithm = certificate.getPublicKey().getAlgorithm();
    PrivateKey key;
    try {
      // Vert.x itself is needed only to find files.
      var keys = (X509KeyManager) pem.getKeyManagerFactory(null).getKeyManagers()[0];
      key = keys.getPrivateKey(keys.chooseServerAlias(algorithm, null, null));
    } catch (Exception e) {
      return false;
    }
    try {
      var signature = Signature.getInstance("SHA256with" + algorithm.replace("EC", "ECDSA"));
      signature.initSign(key);
      byte[] signed = signature.sign();
      signature.initVerify(certificate.getPublicKey());
      return signature.verify(signed);
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  private static Buffer bytes(String option, Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Buffer.buffer(in.readNBytes(MAX_BYTES));
    } catch (IOException e) {
      throw badUsage("Cannot read " + option + " " + file + ". Check its path and permissions.");
    }
  }
}
