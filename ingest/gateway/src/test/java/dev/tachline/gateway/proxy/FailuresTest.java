package dev.tachline.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tachline.gateway.proxy.Wire.Message;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest extends ProxyFixture {
  @Test
  void anUpstreamThatIsDownGives502AndAnError() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(LOOPBACK, 0));
      start("http://127.0.0.1:" + deaf.getLocalPort(), null, UsageMode.AUTO, Naming.DEFAULT);

      Message reply = caller().message(CHAT, STREAM_REQUEST).readMessage();

      assertThat(reply.line()).contains("502");
      assertThat(caller().message("POST /other HTTP/1.1", "a").readMessage().line())
          .contains("502");
      assertThat(recorded("status", "http_status", "error_type", "model"))
          .isEqualTo("error 502 upstream_unreachable m");
    }
  }

  @ParameterizedTest
  @CsvSource({"''", "'This is not HTTP\r\n\r\n'"})
  void anUpstreamThatHangsUpGives502(String lastWords) throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().write(lastWords).close();

    assertThat(caller.readMessage().line()).contains("502");
    assertThat(recorded("status", "error_type")).isEqualTo("error upstream_reset");
  }

  @Test
  void aCutStreamLooksCutToTheCaller() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().beginStream().chunk(TOKEN).close();

    assertCutAfterOneToken(caller);
    assertThat(recorded("status", "error_type", "output_tokens")).isEqualTo("error stream_cut 1");
  }

  @Test
  void soDoesOneWhoseEndWasToBeTheClose() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().head("HTTP/1.0 200 OK", "Content-Type: text/event-stream").write(TOKEN).close();

    assertCutAfterOneToken(caller);
    assertThat(recorded("status")).isEqualTo("error");
  }

  @Test
  void aWholeStreamMayEndByClosing() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().head("HTTP/1.0 200 OK").write(TOKEN + USAGE + DONE).close();

    assertThat(caller.readMessage().body()).isEqualTo(TOKEN + DONE);
    assertThat(recorded("status", "input_tokens")).isEqualTo("ok 7");
  }

  @Test
  void aCallerThatLeavesCancelsTheUpstreamAndIsBilledSoFar() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    Wire server = asked().beginStream().chunk(TOKEN);
    caller.readHead();
    caller.readChunk();

    caller.close();

    assertThat(server.readToClose()).isEmpty();
    assertThat(recorded("status", "input_tokens", "output_tokens", "estimated"))
        .isEqualTo("cancelled 3 1 true");
    assertThat(events()).map(event -> event.get("type").asText()).containsOnlyOnce("end");
  }

  @Test
  void soDoesOneThatLeavesDuringPrefill() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    Wire server = asked();

    caller.close();

    assertThat(server.readToClose()).isEmpty();
    assertThat(recorded("status", "input_tokens", "output_tokens")).isEqualTo("cancelled 3 0");
  }

  @Test
  void anUploadThatIsAbandonedCostsNothing() throws IOException {
    Wire caller = caller().head(CHAT, "Content-Length: 99").write("{");
    await().atMost(PATIENCE).until(() -> proxy.openRequests() == 1);

    caller.close();

    assertThat(recorded("status", "input_tokens")).isEqualTo("cancelled 0");
  }

  @Test
  void aRefusalPassesWithItsHeaders() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().message("HTTP/1.1 429 Wait", "{\"error\":{\"code\":\"quota\"}}", "Retry-After: 7");

    assertThat(caller.readMessage().headers().get("Retry-After")).isEqualTo("7");
    assertThat(recorded("status", "http_status", "error_type")).isEqualTo("throttled 429 quota");
  }

  @Test
  void aKeptConnectionThatTheUpstreamWasClosingCostsNoLookUp() throws IOException {
    Wire caller = caller().head("GET /health HTTP/1.1");
    Wire kept = asked().message(OK, "");
    caller.readMessage();

    caller.head("GET /v1/models HTTP/1.1");
    kept.read(1);
    kept.close();
    asked().message(OK, "models");

    assertThat(caller.readMessage().body()).isEqualTo("models");
  }

  @Test
  void aGenerationTakesAConnectionOfItsOwnAndIsNeverSentTwice() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().message(OK, TOKEN + DONE);
    caller.readMessage();

    caller.message(CHAT, STREAM_REQUEST);
    asked().close();

    assertThat(caller.readMessage().line()).contains("502");
  }

  @Test
  void stoppingLetsAnOpenStreamFinish() throws Exception {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    Wire server = asked().beginStream();
    FutureTask<Boolean> outOfTime = new FutureTask<>(() -> false);
    var stopping =
        new FutureTask<>(
            () -> {
              proxy.stop(
                  () -> {
                    outOfTime.run();
                    return false;
                  });
              return true;
            });
    new Thread(stopping).start();
    outOfTime.get();

    server.chunk(TOKEN + DONE).chunk("");

    assertThat(caller.readMessage().body()).isEqualTo(TOKEN + DONE);
    assertThat(stopping.get()).isTrue();
    assertThat(recorded("status")).isEqualTo("ok");
  }

  @Test
  void aStreamThatOutlastsTheStopIsAnErrorAndNotTheCallersDoing() throws Exception {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().beginStream();
    caller.readHead();

    proxy.stop(() -> true);

    assertThatThrownBy(caller::readChunk).isInstanceOf(EOFException.class);
    assertThat(recorded("status", "error_type")).isEqualTo("error proxy_stopped");
  }

  private static void assertCutAfterOneToken(Wire caller) throws IOException {
    caller.readHead();
    assertThat(caller.readChunk()).isEqualTo(TOKEN);
    assertThatThrownBy(caller::readChunk).isInstanceOf(EOFException.class);
  }
}
