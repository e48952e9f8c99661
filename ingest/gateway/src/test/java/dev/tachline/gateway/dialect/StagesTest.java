package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Replay.CHAT;
import static dev.tachline.gateway.dialect.Replay.event;
import static dev.tachline.gateway.dialect.Replay.token;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The first read comes at 100 ms, and each other 100 ms later. */
class StagesTest {
  private static final String DONE = event("[DONE]");

  @Test
  void withNoFiguresNothingIsCalledNetwork() {
    assertThat(streamed()).isEmpty();
  }

  @Test
  void theTtftHeadersAllLieBeforeTheFirstToken() {
    assertThat(streamed("X-TTFT-Queue-Ms: 20", "x-ttft-prefill-ms: 50.5", "X-TTFT-Decode-Ms: 9"))
        .isEqualTo(
            Map.of("queue", 20_000L, "prefill", 50_500L, "decode", 9_000L, "network", 20_500L));
  }

  @Test
  void serverTimingGivesEachMetricThatHasADuration() {
    assertThat(
            streamed(
                "Server-Timing: Queue;desc=\"a, b;dur=7\";dur=10, miss, bad;dur=-1, x y;dur=1",
                "Server-Timing: retrieval ; dur = \"2.5\";dur=9, nan;dur=NaN, huge;dur=1e99"))
        .isEqualTo(Map.of("queue", 10_000L, "retrieval", 2_500L, "network", 87_500L));
  }

  @Test
  void aTotalIsNoStageAndNetworkIsNeverNegative() {
    assertThat(streamed("Server-Timing: queue;dur=10, total;dur=70"))
        .isEqualTo(Map.of("queue", 10_000L, "network", 30_000L));
    assertThat(streamed("X-TTFT-Queue-Ms: 900")).containsEntry("network", 0L);
  }

  @Test
  void aFloodOfNamesIsBounded() {
    String[] headers =
        IntStream.range(0, 500)
            .mapToObj(i -> "Server-Timing: s" + i + ";dur=0")
            .toArray(String[]::new);

    assertThat(streamed(headers)).hasSize(17);
  }

  @Test
  void llamaCppGivesPrefillAndDecode() {
    assertThat(Replay.of(CHAT).read(Sample.LLAMA_TIMINGS.text()).outcome().stagesMicros())
        .isEqualTo(Map.of("prefill", 12_500L, "decode", 30_000L, "network", 87_500L));
  }

  @Test
  void vllmsFirstTokenTimeLeavesOutItsQueue() {
    String last =
        "{'choices':[],'usage':{},'metrics':"
            + "{'queue_time_ms':30,'time_to_first_token_ms':60,'generation_time_ms':99}}";

    assertThat(Replay.of(CHAT).read(token("a")).read(event(last) + DONE).outcome().stagesMicros())
        .isEqualTo(
            Map.of("queue", 30_000L, "prefill", 60_000L, "decode", 99_000L, "network", 10_000L));
  }

  @Test
  void ollamasTotalExplainsTheWholeRequest() {
    Replay replay = Replay.of("/api/chat");
    Sample.OLLAMA.text().lines().forEach(line -> replay.read(line + "\n"));

    assertThat(replay.outcome().stagesMicros())
        .isEqualTo(
            Map.of("load", 5_000L, "prefill", 60_000L, "decode", 280_000L, "network", 50_000L));
  }

  @Test
  void withoutAStreamNetworkNeedsAFigureForDecoding() {
    String timings = "{'timings':{'prompt_n':1,'prompt_ms':20,'predicted_ms':70}}";

    assertThat(Replay.of(CHAT).json(timings).outcome().stagesMicros())
        .containsEntry("network", 10_000L);
    assertThat(Replay.of(CHAT, "X-TTFT-Decode-Ms: 5").json("{}").outcome().stagesMicros())
        .containsOnlyKeys("decode");
  }

  private static Map<String, Long> streamed(String... headers) {
    return Replay.of(CHAT, headers).read(token("a")).read(DONE).outcome().stagesMicros();
  }
}
