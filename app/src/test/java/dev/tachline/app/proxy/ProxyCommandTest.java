package dev.tachline.app.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ProxyCommandTest {
  private final StringWriter err = new StringWriter();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --upstream=http://127.0.0.1:1 | Give one of --url, --kafka and --out
          --upstream=http://127.0.0.1:1 --out=FILE --kafka=127.0.0.1:1 | Give one of
          --upstream=127.0.0.1:1 --out=FILE | --upstream is not an http or https URL
          --upstream=http://127.0.0.1:99999 --out=FILE | --upstream is not an http or https URL
          --upstream=http://me:secret@127.0.0.1:1 --out=FILE | has a user name or a query
          --upstream=http://localhost:7422 --out=FILE | the proxy's own address
          --upstream=http://127.0.0.1:1 --out=FILE --port=70000 | --port (70000)
          --upstream=http://127.0.0.1:1 --out=FILE --usage=yes | auto, running, final or off
          --upstream=http://127.0.0.1:1 --out=FILE --key=secret | --key goes with --url
          --upstream=http://127.0.0.1:1 --out=FILE --key-file=FILE | --key-file goes with --url
          --upstream=http://127.0.0.1:1 --url=http://127.0.0.1:1 --key-file=FILE --key=secret | in place of --key
          --upstream=http://127.0.0.1:1 --url=http://127.0.0.1:1 --key-file=FILE | is not one line of ASCII
          --upstream=http://127.0.0.1:1 --out=FILE --label=a= | --label a must have
          --upstream=http://127.0.0.1:1 --out=FILE --tenant-header=Authorization | would store a secret
          --upstream=http://127.0.0.1:1 --out=FILE --upstream-ca=FILE | goes with an https://
          --upstream=https://127.0.0.1:1 --out=FILE --upstream-ca=FILE | not a PEM file
          """)
  void badUsageSaysWhatToChange(String options, String advice) throws IOException {
    assertThat(run(options)).isEqualTo(2);
    assertThat(err.toString()).contains(advice).doesNotContain("secret@", "=secret");
  }

  @ParameterizedTest
  @CsvSource({"0.0.0.0,127.0.0.1", "0.0.0.0,0.0.0.0", "127.0.0.1,localhost", "LOCALHOST,127.0.0.1"})
  void theProxyIsNotItsOwnUpstreamUnderAnotherName(String upstream, String host)
      throws IOException {
    try (ServerSocket held = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      int port = held.getLocalPort();

      assertThat(
              run(
                  "--upstream=http://%s:%d --host=%s --port=%d --out=FILE"
                      .formatted(upstream, port, host, port)))
          .isEqualTo(2);
      assertThat(err.toString()).contains("the proxy's own address");
    }
  }

  @Test
  void aPortInUseFails() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      int port = taken.getLocalPort();

      assertThat(run("--upstream=http://127.0.0.1:1 --out=FILE --port=" + port)).isEqualTo(1);
      assertThat(err.toString()).contains("Port " + port + " is in use");
    }
  }

  private int run(String options) throws IOException {
    String file = Files.createFile(folder.resolve("file")).toString();
    String[] args =
        Arrays.stream(("proxy " + options).split(" ", -1))
            .map(arg -> arg.replace("FILE", file))
            .toArray(String[]::new);
    return Main.run(args, new PrintWriter(new StringWriter()), new PrintWriter(err));
  }
}
