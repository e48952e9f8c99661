package dev.tachline.app.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A new self-signed certificate for 127.0.0.1, and its key, as PEM files. */
public record TestCertificate(Path certificate, Path key) {
  private static final String PASSWORD = "for-this-test";

  public static TestCertificate make(Path folder, String algorithm) throws Exception {
    Path file = folder.resolve(algorithm + ".p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of("-genkeypair", "-alias", "own", "-keyalg", algorithm, "-dname", "CN=test"));
    command.addAll(
        List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD, "-keystore", file.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    return new TestCertificate(
        pem(
            folder.resolve(algorithm + ".crt"),
            "CERTIFICATE",
            store.getCertificate("own").getEncoded()),
        pem(
            folder.resolve(algorithm + ".key"),
            "PRIVATE KEY",
            store.getKey("own", PASSWORD.toCharArray()).getEncoded()));
  }

  private static Path pem(Path file, String kind, byte[] bytes) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(bytes);
    return Files.writeString(
        file, "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(kind, text, kind));
  }
}
