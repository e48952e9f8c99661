package dev.tachline.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The upstream's certificate is signed by itself, and names localhost alone. */
class TlsTest extends ProxyFixture {
  private static final String PASSWORD = "for-tests";
  private static KeyStore own;

  @BeforeAll
  static void makeCertificate(@TempDir Path keys) throws Exception {
    Path file = keys.resolve("upstream.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test"));
    command.addAll(List.of("-ext", "san=dns:localhost", "-storepass", PASSWORD));
    command.addAll(List.of("-keystore", file.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    own = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }

  @BeforeEach
  void serveTls() throws GeneralSecurityException, IOException {
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(own, PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    upstream.close();
    upstream = tls.getServerSocketFactory().createServerSocket(0, 10, LOOPBACK);
  }

  @Test
  void aPrivateAuthorityIsTrustedWhenNamed() throws IOException {
    start("https://localhost:" + upstream.getLocalPort(), own, UsageMode.AUTO, Naming.DEFAULT);
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().message(OK, TOKEN + USAGE + DONE);

    assertThat(caller.readMessage().body()).isEqualTo(TOKEN + DONE);
  }

  @ParameterizedTest
  @CsvSource({"localhost, false", "127.0.0.1, true"})
  void anUnknownAuthorityOrAnotherNameGetsNoRequest(String host, boolean trusted)
      throws IOException {
    String url = "https://" + host + ":" + upstream.getLocalPort();
    start(url, trusted ? own : null, UsageMode.AUTO, Naming.DEFAULT);
    Wire caller = caller().message(CHAT, STREAM_REQUEST);

    assertThatThrownBy(this::asked).isInstanceOf(IOException.class);
    assertThat(caller.readMessage().line()).contains("502");
    assertThat(recorded("status", "error_type")).isEqualTo("error upstream_tls");
  }

  @Test
  void aConnectionIsKeptAndAGenerationThatFailsOnItIsNotSentAgain() throws IOException {
    start("https://localhost:" + upstream.getLocalPort(), own, UsageMode.AUTO, Naming.DEFAULT);
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    Wire kept = asked().message(OK, TOKEN + DONE);
    caller.readMessage();

    caller.message(CHAT, STREAM_REQUEST);
    kept.readMessage();
    kept.close();

    assertThat(caller.readMessage().line()).contains("502");
  }
}
