package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Replay.CHAT;
import static dev.tachline.gateway.dialect.Replay.event;
import static dev.tachline.gateway.dialect.Replay.token;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyReaderTest {
  private static final String DONE = event("[DONE]");
  private static final String USAGE = "'usage':{'prompt_tokens':7,'completion_tokens':3}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /v1/chat/completions | {'choices':[{'message':{'content':'a'}},{'index':1}],'usage':{'prompt_tokens':7,'completion_tokens':3}}
          /v1/completions | {'choices':[{'text':'a'}],'usage':{'prompt_tokens':7,'completion_tokens':3}}
          /v1/responses | {'error':null,'output':[{'content':[{'text':'a'}]}],'usage':{'input_tokens':7,'output_tokens':3}}
          /v1/messages | {'type':'message','content':[{'text':'a'}],'usage':{'input_tokens':7,'output_tokens':3}}
          /models/g:generateContent | {'candidates':[{'content':{'parts':[{'text':'a'}]}}],'usageMetadata':{'promptTokenCount':7,'candidatesTokenCount':3}}
          /api/generate | {'response':'a','done':true,'prompt_eval_count':7,'eval_count':3}
          /completion | {'content':'a','stop':true,'tokens_predicted':3,'tokens_evaluated':7}
          """)
  void aReplyThatIsNotStreamedHasCountsAndNoChunks(String path, String body) {
    Replay replay = new Replay(path, "{\"stream\":false}", 200, false);

    Outcome outcome = replay.json(body.replace(",", ",\n")).outcome();

    assertThat(outcome)
        .extracting(Outcome::status, Outcome::estimated)
        .containsExactly(Status.OK, false);
    assertThat(outcome.tokens()).isEqualTo(StatedTokens.of(7L, 3L));
    assertThat(replay.chunks()).isEmpty();
  }

  @Test
  void withNoUsageBothCountsAreEstimates() {
    String answer = "{'choices':[{'message':{'content':'" + "x".repeat(8000) + "'}}]}";

    Outcome outcome = Replay.of(CHAT).json(answer).outcome();

    assertThat(outcome.tokens()).isEqualTo(StatedTokens.of(10L, 2000L));
    assertThat(outcome.estimated()).isTrue();
  }

  @Test
  void halfAReplyIsAnError() {
    assertThat(Replay.of(CHAT).json("{'choices':[").outcome().status()).isEqualTo(Status.ERROR);
  }

  @Test
  void usageOnTheLastChunkOfTextIsNotThatChunksCount() {
    String last =
        event("{'choices':[{'delta':{'content':'b'},'finish_reason':'stop'}]," + USAGE + "}");
    Replay replay = new Replay(CHAT, Replay.REQUEST, 200, true).read(token("a") + last + DONE);

    assertThat(replay.outcome().tokens()).isEqualTo(StatedTokens.of(7L, 3L));
    assertThat(replay.chunks()).isEqualTo("A1 A1");
    assertThat(replay.forCaller.toString(UTF_8)).isEqualTo(token("a") + last + DONE);
  }

  @Test
  void anthropicsPartsAreReplacedOneByOne() {
    String start =
        "{'type':'message_start','message':{'usage':{'input_tokens':9,"
            + "'cache_read_input_tokens':100,'cache_creation_input_tokens':20}}}";
    String delta =
        "{'type':'message_delta','usage':{'cache_read_input_tokens':200,'output_tokens':4}}";

    Replay replay = Replay.of("/v1/messages").read(event(start) + event(delta));

    assertThat(replay.read(event("{'type':'message_stop'}")).outcome().tokens())
        .isEqualTo(new StatedTokens(229L, 200L, 20L, 4L, null, null));
  }

  @Test
  void partsThatExceedTheirWholeAreClamped() {
    String usage =
        "{'usage':{'prompt_tokens':5,'completion_tokens':2,'reasoning_tokens':9,"
            + "'prompt_tokens_details':{'cached_tokens':8,'cache_write_tokens':1e30}}}";

    assertThat(Replay.of(CHAT).json(usage).outcome().tokens())
        .isEqualTo(new StatedTokens(5L, 5L, null, 2L, 2L, null));
  }

  @Test
  void anEchoedPromptIsNoToken() {
    Replay replay =
        new Replay("/v1/completions", "{\"prompt\":\"to be\",\"echo\":true}", 200, false);
    for (String text : new String[] {"to", " be", " or", "to"}) {
      replay.read(event("{'choices':[{'text':'" + text + "'}]}"));
    }

    assertThat(replay.chunks()).isEqualTo("A1 A1");
  }

  @Test
  void hugeTextsAndLogProbabilitiesDoNotHideTheUsage() {
    String top = "{'token':'a','logprob':-Infinity,'bytes':[97]},".repeat(20);
    String logprobs = ("{'top_logprobs':[" + top + "{}]},").repeat(8000);
    String text = "é\\u00e9\\\\".repeat(1 << 20);
    String body = "{'choices':[{'message':{'content':'%s'},'logprobs':{'content':[%s{}]}}],%s}";

    Reading reading = Replay.of(CHAT).json(body.formatted(text, logprobs, USAGE)).end(Ending.WHOLE);

    assertThat(reading.outcome().tokens()).isEqualTo(StatedTokens.of(7L, 3L));
    assertThat(reading.readable()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"not JSON,1", "'{\"a\":[1,',1", "'1,',3000000"})
  void aFrameThatCannotBeReadCostsOnlyItself(String junk, int times) {
    String body = token("a") + "data: " + junk.repeat(times) + "\n\n" + token("b") + DONE;
    Replay replay = new Replay(CHAT, Replay.REQUEST, 200, true).read(body);

    Reading reading = replay.end(Ending.WHOLE);

    assertThat(replay.chunks()).isEqualTo("A1 A1");
    assertThat(reading.outcome().status()).isEqualTo(Status.OK);
    assertThat(reading.readable()).isFalse();
    assertThat(replay.forCaller.toByteArray()).isEqualTo(body.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({"br", "zstd", "gzip"})
  void whatCannotBeDecodedPassesAndIsEstimated(String coding) {
    String[] headers = {"Content-Type: text/event-stream", "Content-Encoding: " + coding};
    Replay replay =
        new Replay(CHAT, Replay.REQUEST, 200, true, headers).read("not what it says it is");

    Outcome outcome = replay.outcome();

    assertThat(outcome)
        .extracting(Outcome::status, Outcome::estimated)
        .containsExactly(Status.OK, true);
    assertThat(replay.forCaller.toString(UTF_8)).isEqualTo("not what it says it is");
  }

  @Test
  void onlyWhatMayBeTheUsageChunkIsHeldBack() {
    Replay replay = new Replay(CHAT, Replay.REQUEST, 200, true);
    String passing = ": ping\ndata: {\"choices\":[{\"del";

    assertThat(replay.read(passing).forCaller.toString(UTF_8)).isEqualTo(passing);
    assertThat(replay.json("ta':{}}]}\n\ndata: {'choices':[],").forCaller.toString(UTF_8))
        .isEqualTo(passing + "ta\":{}}]}\n\n");
  }

  @Test
  void aCompressedChunkCanBeReadBeforeTheNextComes() throws IOException {
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    Replay replay = new Replay(CHAT, Replay.REQUEST, 200, true, "Content-Encoding: gzip");
    try (GZIPOutputStream server = new GZIPOutputStream(sent, true)) {
      server.write(token("a").getBytes(UTF_8));
      server.flush();
      replay.read(sent.toByteArray());
    }

    try (var caller =
        new GZIPInputStream(new ByteArrayInputStream(replay.forCaller.toByteArray()))) {
      assertThat(caller.readNBytes(token("a").length())).asString(UTF_8).isEqualTo(token("a"));
    }
  }

  @ParameterizedTest
  @CsvSource({"to be,A1", "to,A1 A1"})
  void aChatsEchoIsItsWholeLastMessage(String first, String chunks) {
    String request = "{'messages':[{'content':'Go on'},{'content':'to be'}],'echo':true}";
    Replay replay = new Replay(CHAT, request.replace('\'', '"'), 200, false);

    assertThat(replay.read(token(first) + token(" or")).chunks()).isEqualTo(chunks);
  }
}
