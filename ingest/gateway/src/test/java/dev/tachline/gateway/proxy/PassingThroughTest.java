package dev.tachline.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.gateway.proxy.Wire.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassingThroughTest extends ProxyFixture {
  @Test
  void theHeadAndEachChunkReachTheCallerBeforeTheNextIsSent() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST, "X-Tenant-Id: acme");
    Wire server = asked().beginStream();

    String id = caller.readHead().headers().get("X-Tachline-Request-Id");
    for (String event : List.of(": ping\n\n", TOKEN, TOKEN)) {
      server.chunk(event);
      assertThat(caller.readChunk()).isEqualTo(event);
    }
    server.chunk(USAGE).chunk(DONE).chunk("");

    assertThat(caller.readChunk()).isEqualTo(DONE);
    assertThat(caller.readChunk()).isEmpty();
    assertThat(
            recorded(
                "request_id",
                "status",
                "model",
                "tenant",
                "chunks",
                "input_tokens",
                "answer_index"))
        .isEqualTo(id + " ok m acme 2 7 0");
  }

  @Test
  void anotherRouteKeepsItsStatusHeadersAndBodyAndIsNotMetered() throws IOException {
    Wire caller = caller();
    caller.message(
        "PUT /v1/files/a%20b?x=1&x=%2F HTTP/1.1",
        "sent",
        "Host: proxy",
        "Authorization: Bearer k",
        "Accept-Encoding: br",
        "Connection: X-Hop",
        "X-Hop: 1");
    Wire server = server();
    Message request = server.readMessage();
    server.message(
        "HTTP/1.1 418 Short", "stout", "Set-Cookie: a", "Set-Cookie: b", "Keep-Alive: timeout=5");
    Message reply = caller.readMessage();

    assertThat(request.line()).isEqualTo("PUT /v1/files/a%20b?x=1&x=%2F HTTP/1.1");
    assertThat(request.headers().names())
        .map(name -> name.toLowerCase(Locale.ROOT))
        .containsExactlyInAnyOrder(
            "host", "authorization", "accept-encoding", "content-length", "connection");
    assertThat(request.headers().get("Host")).isEqualTo("127.0.0.1:" + upstream.getLocalPort());
    assertThat(request.headers().get("Accept-Encoding")).isEqualTo("br");
    assertThat(request.body()).isEqualTo("sent");
    assertThat(reply.line()).isEqualTo("HTTP/1.1 418 Short");
    assertThat(reply.headers().names()).containsExactlyInAnyOrder("Set-Cookie", "Content-Length");
    assertThat(reply.headers().getAll("Set-Cookie")).containsExactly("a", "b");
    assertThat(reply.body()).isEqualTo("stout");
    assertThat(events()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/openai/, /v1/models, /openai/v1/models",
    "/v1, /v1/models, /v1/models",
    "/v1, /models, /v1/models",
    "/api, /api/tags, /api/api/tags",
    "'', http://127.0.0.1/models, /models"
  })
  void theBasePathGoesFirst(String base, String asked, String forwarded) throws IOException {
    start(upstreamUrl() + base, null, UsageMode.AUTO, Naming.DEFAULT);

    caller().head("GET " + asked + " HTTP/1.1");

    assertThat(server().readHead().line()).isEqualTo("GET " + forwarded + " HTTP/1.1");
  }

  @Test
  void repliesWithNoBodyLeaveTheConnectionUsable() throws IOException {
    Wire caller = caller().head("HEAD / HTTP/1.1");
    Wire server = asked().head(OK, "Content-Length: 99");
    assertThat(caller.readHead().headers().get("Content-Length")).isEqualTo("99");

    for (String line : List.of("HTTP/1.1 204 No Content", "HTTP/1.1 304 Not Modified")) {
      caller.head("GET / HTTP/1.1");
      server.readMessage();
      server.head(line);
      assertThat(caller.readHead().line()).isEqualTo(line);
    }
    caller.head("GET / HTTP/1.1");
    server.readMessage();
    server.message(OK, "");
    assertThat(caller.readMessage().line()).isEqualTo(OK);
  }

  @ParameterizedTest
  @CsvSource({"/v1/completions", "/v1/files"})
  void aChunkedBodyFollowsOneHundredContinue(String path) throws IOException {
    Wire caller =
        caller()
            .head(
                "POST " + path + " HTTP/1.1", "Expect: 100-continue", "Transfer-Encoding: chunked");
    assertThat(caller.readHead().line()).isEqualTo("HTTP/1.1 100 Continue");

    caller.chunk("{\"model\":").chunk("\"m\"}").chunk("");

    Message request = server().readMessage();
    assertThat(request.body()).isEqualTo("{\"model\":\"m\"}");
    assertThat(request.headers().contains("Expect")).isFalse();
  }

  @Test
  void aReplyThatIsNotStreamedHasNoFirstToken() throws IOException {
    String body = "{\"model\":\"own\",\"usage\":{\"prompt_tokens\":7,\"completion_tokens\":2}}";
    Wire caller = caller().message(CHAT, "{}");
    asked().message(OK, body);

    assertThat(caller.readMessage().body()).isEqualTo(body);
    assertThat(recorded("type", "model", "ttft_us", "output_tokens")).isEqualTo("request own - 2");
  }

  @Test
  void trailersPassAndGiveStages() throws IOException {
    Wire caller = caller().message(CHAT, STREAM_REQUEST);
    asked().beginStream().chunk(TOKEN + DONE).write("0\r\nServer-Timing: queue;dur=0.25\r\n\r\n");

    assertThat(caller.readMessage().headers().get("Server-Timing")).isEqualTo("queue;dur=0.25");
    assertThat(recorded("stages_us/queue")).isEqualTo("250");
  }

  @Test
  void aCallerOnHttp10GetsAStreamThatEndsByClosing() throws IOException {
    Wire caller =
        caller().message("POST /v1/completions HTTP/1.0", STREAM_REQUEST, "Connection: keep-alive");
    asked().beginStream().chunk(TOKEN).chunk(DONE).chunk("");

    assertThat(caller.readHead().headers().contains("Transfer-Encoding")).isFalse();
    assertThat(caller.readToClose()).isEqualTo(TOKEN + DONE);
  }

  @Test
  void aWebSocketPassesBothWays() throws IOException {
    String[] upgrade = {"Connection: Upgrade", "Upgrade: websocket"};
    Wire caller = caller().head("GET /v1/realtime HTTP/1.1", upgrade);
    Wire server = server();
    assertThat(server.readHead().headers().get("Upgrade")).isEqualTo("websocket");
    server.head("HTTP/1.1 101 Switching Protocols", upgrade).write("down");

    assertThat(caller.readHead().line()).contains("101");
    assertThat(caller.read(4)).isEqualTo("down");
    caller.write("up").close();
    assertThat(server.readToClose()).isEqualTo("up");
  }

  @Test
  void aRefusedWebSocketGivesTheRefusal() throws IOException {
    Wire caller = caller().head("GET / HTTP/1.1", "Connection: Upgrade", "Upgrade: websocket");
    asked().message("HTTP/1.1 401 Unauthorized", "no key");

    assertThat(caller.readMessage().body()).isEqualTo("no key");
  }

  @Test
  void hundredsOfStreamsAreOpenAtOnce() throws IOException {
    List<Wire> callers = new ArrayList<>();
    List<Wire> servers = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      callers.add(caller().message(CHAT, STREAM_REQUEST));
      servers.add(asked().beginStream().chunk(TOKEN));
    }
    for (int i = 0; i < 300; i++) {
      servers.get(i).chunk(USAGE + DONE).chunk("");
      assertThat(callers.get(i).readMessage().body()).isEqualTo(TOKEN + DONE);
    }

    assertThat(records()).hasSize(300).allMatch(each -> each.get("input_tokens").asInt() == 7);
  }

  @Test
  void loadingAnOllamaModelGivesNoRecord() throws IOException {
    Wire caller = caller().message("POST /api/generate HTTP/1.1", "{\"model\":\"m\"}");
    asked().message(OK, "{\"done\":true,\"done_reason\":\"load\"}");
    caller.readMessage();

    assertThat(events()).isEmpty();
  }
}
