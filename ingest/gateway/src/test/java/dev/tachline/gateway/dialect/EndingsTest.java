package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Replay.CHAT;
import static dev.tachline.gateway.dialect.Replay.STEP_NANOS;
import static dev.tachline.gateway.dialect.Replay.event;
import static dev.tachline.gateway.dialect.Replay.token;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndingsTest {
  private static final String DONE = event("[DONE]");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /v1/completions | data: {'error':{'message':'a secret','type':'Internal','code':500}}~~data: [DONE]~~ | Internal
          /v1/completions | data: {'object':'error','type':'BadRequestError'}~~data: [DONE]~~ | BadRequestError
          /v1/completions | error: {'code':500,'type':'server_error'}~~data: [DONE]~~ | server_error
          /v1/completions | event: error~data: out of memory~~data: [DONE]~~ | upstream_error
          /v1/completions | data: {'choices':[{'finish_reason':'error'}]}~~data: [DONE]~~ | upstream_error
          /v1/responses | data: {'type':'error','code':'rate_limit_exceeded'}~~ | rate_limit_exceeded
          /v1/responses | data: {'type':'response.failed','response':{'error':{'code':'server_error'}}}~~ | server_error
          /v1/messages | event: error~data: {'type':'error','error':{'type':'overloaded_error'}}~~ | overloaded_error
          /models/g:streamGenerateContent | data: {}~~{~ 'error': {~~ 'code': 503, 'status': 'UNAVAILABLE'}~}~ | UNAVAILABLE
          /api/chat | {'error':'a secret'}~ | upstream_error
          """)
  void anErrorFrameUnder200IsAnErrorAndItsMessageIsNotKept(String path, String body, String type) {
    Outcome outcome = Replay.of(path).json(body.replace('~', '\n')).outcome();

    assertThat(outcome.status()).isEqualTo(Status.ERROR);
    assertThat(outcome.errorType()).isEqualTo(type);
  }

  @ParameterizedTest
  @CsvSource({
    "307,INVALID",
    "400,INVALID",
    "401,INVALID",
    "408,ERROR",
    "429,THROTTLED",
    "503,ERROR"
  })
  void aRefusalUsesNoTokens(int httpStatus, Status status) {
    Outcome outcome = new Replay(CHAT, Replay.REQUEST, httpStatus, true).read("<html>").outcome();

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.httpStatus()).isEqualTo(httpStatus);
    assertThat(outcome.tokens()).isEqualTo(StatedTokens.of(0L, 0L));
  }

  @Test
  void hangingUpDoesNotMakeThePromptFree() {
    Outcome outcome = leaveAfter(CHAT, token("a") + token("b"));

    assertThat(outcome.status()).isEqualTo(Status.CANCELLED);
    assertThat(outcome.tokens()).isEqualTo(StatedTokens.of(10L, 2L));
    assertThat(outcome.estimated()).isTrue();
  }

  @Test
  void runningCountsStayExactWhenTheCallerLeaves() {
    Outcome outcome = leaveAfter(CHAT, Sample.VLLM_TWO_CHOICES.before("\"length\""));

    assertThat(outcome.tokens()).isEqualTo(new StatedTokens(20L, null, null, 4L + 3L, null, 3L));
    assertThat(outcome.estimated()).isFalse();
  }

  @Test
  void eachPromptOfAListCountsOnce() {
    Replay replay = new Replay("/v1/completions", "{\"prompt\":[\"a\",\"b\"],\"n\":2}", 200, false);
    String chunk =
        "{'choices':[{'index':%d,'text':'x'}],'usage':{'prompt_tokens':%d,'completion_tokens':1}}";
    for (int index = 0; index < 4; index++) {
      replay.read(event(chunk.formatted(index, index < 2 ? 5 : 7)));
    }

    assertThat(replay.end(Ending.CALLER_LEFT).outcome().tokens())
        .isEqualTo(new StatedTokens(12L, null, null, 4L, null, 1L));
  }

  @Test
  void anthropicsOpeningCountOfOneDoesNotStandForTheChunksAfterIt() {
    Outcome outcome = leaveAfter("/v1/messages", Sample.ANTHROPIC.before("event: message_delta"));

    assertThat(outcome.tokens()).isEqualTo(new StatedTokens(10L, 1L, null, 3L, null, null));
    assertThat(outcome.estimated()).isTrue();
  }

  @Test
  void aCallerThatLeavesWithTheWholeAnswerDidNotCancel() {
    assertThat(leaveAfter(CHAT, Sample.OPENAI_CHAT.text()).status()).isEqualTo(Status.OK);
    assertThat(leaveAfter(CHAT, Sample.OPENAI_CHAT.before("17903")).status()).isEqualTo(Status.OK);
    assertThat(leaveAfter(CHAT, Sample.VLLM_TWO_CHOICES.before("\"stop\"")).status())
        .isEqualTo(Status.CANCELLED);
  }

  @Test
  void aDeliberateAbortIsCancelled() {
    String abort = event("{'choices':[{'delta':{},'finish_reason':'abort'}]}");

    assertThat(Replay.of(CHAT).read(token("a") + abort + DONE).outcome().status())
        .isEqualTo(Status.CANCELLED);
  }

  @Test
  void aChunkIsStampedByTheReadThatCompletesItAndTheFinishByTheLastFrame() {
    Replay replay = Replay.of(CHAT).read(": ping\n\n").read(token("a") + "data: {\"cho");
    replay.json("ices':[{'delta':{'content':'b'}}]}\n\n").read(DONE).read(": still here\n\n");

    assertThat(replay.end(Ending.WHOLE).finishNanos()).isEqualTo(4 * STEP_NANOS);
    assertThat(replay.chunkNanos).containsExactly(2 * STEP_NANOS, 3 * STEP_NANOS);
  }

  @Test
  void blankLinesMayBeMissing() {
    String body = "\uFEFF" + (token("a") + token("b") + DONE).replace("\n\n", "\n").strip();
    Replay replay = Replay.of(CHAT).read(body);

    assertThat(replay.outcome().status()).isEqualTo(Status.OK);
    assertThat(replay.chunks()).isEqualTo("A1 A1");
  }

  @Test
  void loadingAModelIsNoGeneration() {
    Replay replay = Replay.of("/api/generate").json("{'done':true,'done_reason':'load'}");

    assertThat(replay.end(Ending.WHOLE).generated()).isFalse();
  }

  @Test
  void aBlockedPromptIsAWholeReply() {
    String blocked =
        "{'promptFeedback':{'blockReason':'SAFETY'},"
            + "'usageMetadata':{'promptTokenCount':8,'totalTokenCount':8}}";

    Outcome outcome = Replay.of(Replay.GEMINI).read(event(blocked)).outcome();

    assertThat(outcome.status()).isEqualTo(Status.OK);
    assertThat(outcome.tokens()).isEqualTo(StatedTokens.of(8L, 0L));
  }

  @ParameterizedTest
  @CsvSource({"''", "<html>Sign in: now</html>"})
  void aPageThatIsNoAnswerIsNotBilled(String body) {
    Outcome outcome = Replay.of(CHAT).read(body).outcome();

    assertThat(outcome.status()).isEqualTo(Status.ERROR);
    assertThat(outcome.errorType()).isEqualTo("no_answer");
    assertThat(outcome.tokens()).isEqualTo(StatedTokens.of(0L, 0L));
  }

  private static Outcome leaveAfter(String path, String body) {
    return Replay.of(path).read(body).end(Ending.CALLER_LEFT).outcome();
  }
}
