package dev.tachline.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AskingForUsageTest extends ProxyFixture {
  private static final String BAD = "HTTP/1.1 400 Bad Request";
  private static final String FINAL = "include_usage";
  private static final String RUNNING = "continuous_usage_stats";

  @ParameterizedTest
  @CsvSource({
    "AUTO, false, true, true, false",
    "AUTO, true, true, false, true",
    "RUNNING, true, true, true, true",
    "FINAL, false, true, false, false",
    "OFF, false, false, false, true"
  })
  void theCallerIsKeptOnlyFromAChunkThatTheProxyAskedFor(
      UsageMode mode, boolean callerAsks, boolean asksFinal, boolean asksRunning, boolean seesUsage)
      throws IOException {
    start(upstreamUrl(), null, mode, Naming.DEFAULT);
    String options = callerAsks ? ",\"stream_options\":{\"include_usage\":true}}" : "}";
    Wire caller = caller().message(CHAT, STREAM_REQUEST.replace("}", options));
    Wire server = server();
    String body = server.readMessage().body();
    server.message(OK, TOKEN + USAGE + DONE);

    assertThat(body.contains(FINAL)).isEqualTo(asksFinal);
    assertThat(body.contains(RUNNING)).isEqualTo(asksRunning);
    assertThat(caller.readMessage().body()).isEqualTo(TOKEN + (seesUsage ? USAGE : "") + DONE);
  }

  @Test
  void aRefusedOptionIsDroppedUnseenAndNotAskedForAgain() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked()
        .message(BAD, "Unknown parameter: 'stream_options." + RUNNING + "'", "Connection: close");
    Wire server = server();
    assertThat(server.readMessage().body()).contains(FINAL).doesNotContain(RUNNING);
    server.message(OK, TOKEN + USAGE + DONE, "Connection: close");
    assertThat(caller.readMessage().body()).isEqualTo(TOKEN + DONE);
    assertThat(recorded("status", "input_tokens")).isEqualTo("ok 7");

    caller.message(CHAT, STREAM_REQUEST);
    assertThat(server().readMessage().body()).contains(FINAL).doesNotContain(RUNNING);
    caller().message(CHAT, STREAM_REQUEST.replace("\"m\"", "\"another\""));
    assertThat(server().readMessage().body()).contains(RUNNING);
  }

  @Test
  void anUpstreamThatRefusesAllOptionsGetsTheCallersOwnBytes() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().message("HTTP/1.1 422 No", "Extra inputs are not permitted", "Connection: close");
    asked().message("HTTP/1.1 422 No", "Extra inputs are not permitted", "Connection: close");
    Wire server = server();

    assertThat(server.readMessage().body()).isEqualTo(STREAM_REQUEST);
    server.message(OK, TOKEN + DONE);
    assertThat(caller.readMessage().body()).isEqualTo(TOKEN + DONE);
    assertThat(recorded("status", "estimated")).isEqualTo("ok true");
  }

  @Test
  void theCallersOwnFaultIsNotSentTwice() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().message(BAD, "The prompt is too long.");

    assertThat(caller.readMessage())
        .extracting(Wire.Message::line, Wire.Message::body)
        .containsExactly(BAD, "The prompt is too long.");
    assertThat(recorded("status")).isEqualTo("invalid");
  }

  @Test
  void aLargeBodyAlsoAsksAndOnlyReadableCodingsAreOffered() throws IOException {
    String large = STREAM_REQUEST.replace("three tokens", "x".repeat(1 << 20));
    caller().message(CHAT, large, "Accept-Encoding: br, gzip");

    Wire.Message request = server().readMessage();

    assertThat(request.body().substring(large.length() - 1)).startsWith(",\"stream_options\"");
    assertThat(request.headers().get("Accept-Encoding")).isEqualTo("gzip");
  }

  @Test
  void aRefusalThatNamesNothingIsTakenForOneOfTheOptionsUntilTheyHaveWorked() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().message(BAD, "Bad request");
    asked().message(OK, TOKEN + USAGE + DONE);
    assertThat(caller.readMessage().body()).isEqualTo(TOKEN + DONE);

    caller.message(CHAT, STREAM_REQUEST);
    asked().message(BAD, "Bad request");

    assertThat(caller.readMessage().line()).isEqualTo(BAD);
  }

  @Test
  void llamaCppIsNotAskedSoItsTimingsReachTheCaller() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().message(OK, TOKEN + USAGE + DONE, "Server: llama.cpp");
    caller.readMessage();

    caller.message(CHAT, STREAM_REQUEST);
    Wire server = server();
    assertThat(server.readMessage().body()).isEqualTo(STREAM_REQUEST);
    server.message(OK, TOKEN + DONE, "Server: its-successor");
    caller.readMessage();

    caller.message(CHAT, STREAM_REQUEST);
    assertThat(server().readMessage().body()).contains(RUNNING);
  }

  @Test
  void llamaCppsOwnRouteHasNoOptionsToAdd() throws IOException {
    caller().message("POST /completion HTTP/1.1", STREAM_REQUEST);

    assertThat(server().readMessage().body()).isEqualTo(STREAM_REQUEST);
  }
}
