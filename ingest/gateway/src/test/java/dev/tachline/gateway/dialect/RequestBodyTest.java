package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestBodyTest {
  private static final Route CHAT = Route.of("POST", Replay.CHAT).orElseThrow();

  @ParameterizedTest
  @CsvSource({
    "POST, /v1/chat/completions, OPENAI",
    "POST, /openai/deployments/d/chat/completions/, OPENAI",
    "POST, //v1/chat/%63ompletions, OPENAI",
    "POST, /v1/responses, RESPONSES",
    "POST, /anthropic/v1/messages, ANTHROPIC",
    "POST, /v1beta/models/gemini-2.5-pro%3AstreamGenerateContent, GEMINI",
    "POST, /api/generate, OLLAMA",
    "GET, /v1/chat/completions,",
    "POST, /v1/embeddings,",
    "POST, /v1/messages/count_tokens,",
    "POST, /v1/threads/t/messages,",
    "POST, /v1/responses/r/cancel,",
    "POST, /%zz,"
  })
  void onlyRoutesThatGenerateAreMetered(String method, String path, Dialect dialect) {
    assertThat(Route.of(method, path).map(Route::dialect).orElse(null)).isEqualTo(dialect);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'é':1.10, 'stream' : true } | {'é':1.10, 'stream' : true ,'stream_options':{'include_usage':true}}
          {'stream_options': null ,'stream':true} | {'stream_options': {'include_usage':true} ,'stream':true}
          {'stream':true,'stream_options':null} | {'stream':true,'stream_options':{'include_usage':true}}
          {'stream':true,'stream_options':{'a':1,'include_usage':false}} | {'stream':true,'stream_options':{'a':1,'include_usage':true}}
          {'a':{'stream_options':{}},'stream':true} | {'a':{'stream_options':{}},'stream':true,'stream_options':{'include_usage':true}}
          """)
  void askingForUsageChangesNothingElse(String sent, String forwarded) {
    assertThat(body(sent).asking(UsageAsk.FINAL))
        .asString(UTF_8)
        .isEqualTo(forwarded.replace('\'', '"'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{}",
        "{'stream':false}",
        "{'stream':true",
        "{'stream':true,'prompt':[",
        "{'stream':true,'stream_options':'odd'}",
        "{'stream':true,'stream_options':{ 'include_usage':true,'continuous_usage_stats':false}}"
      })
  void aBodyWithNothingToAddToIsLeftAlone(String sent) {
    assertThat(body(sent).asking(UsageAsk.RUNNING))
        .asString(UTF_8)
        .isEqualTo(sent.replace('\'', '"'));
  }

  @Test
  void aGzippedBodyStaysGzipped() throws IOException {
    byte[] sent = ReadCutsTest.encode("{\"model\":\"m\",\"stream\":true}", "gzip");
    RequestBody body = new RequestBody(CHAT, sent, "gzip");

    assertThat(body.call().model()).isEqualTo("m");
    assertThat(ReadCutsTest.decode(body.asking(UsageAsk.RUNNING), "gzip"))
        .endsWith("{\"include_usage\":true,\"continuous_usage_stats\":true}}");
  }

  @Test
  void thePromptIsEstimatedFromTextAndTokenIdsButNotMedia() {
    String image = "{'image_url':{'url':'data:" + "A".repeat(9000) + "'}}";

    assertThat(
            body("{'messages':[{'content':[{'text':'世界世界'}," + image + "]}]}")
                .call()
                .promptTokens())
        .isEqualTo(3);
    assertThat(body("{'prompt':[[1,2,3],[4,5]]}").call())
        .extracting(Call::promptTokens, Call::prompts)
        .containsExactly(5L, 2);
  }

  @Test
  void theStartOfABodyStillNamesItsModel() {
    assertThat(body("{'model':'m','messages':[{'content':'cut he").call().model()).isEqualTo("m");
  }

  @ParameterizedTest
  @CsvSource({
    "'gzip, deflate, br, zstd', 'gzip, deflate'",
    "'br, gzip;q=0.5', gzip;q=0.5",
    "*, identity"
  })
  void onlyReadableCodingsAreOffered(String accepted, String offered) {
    assertThat(Coding.onlyReadable(accepted)).isEqualTo(offered);
  }

  private static RequestBody body(String json) {
    return new RequestBody(CHAT, json.replace('\'', '"').getBytes(UTF_8), null);
  }
}
