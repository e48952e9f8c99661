package dev.tachline.emitter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tachline.core.event.Event;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GenerationTest extends FileFixture {
  @Test
  void everyCallReachesTheRecord() throws IOException {
    reopen(builder().node("gpu-7").label("version", "v2"));
    Generation generation =
        emitter
            .request("llama")
            .tenant("acme")
            .useCase("chat")
            .label("tier", "gold")
            .parentId("call-1")
            .traceId("abc")
            .inputTokens(1)
            .start(zero);
    generation.chunk(1, zero + 250 * MILLI);
    generation.chunk(3, zero + 270 * MILLI);
    flushed();
    generation.answerBegins().chunk(1, zero + 600 * MILLI);
    generation
        .answerBegins()
        .inputTokens(900)
        .cachedInputTokens(800)
        .cacheWriteTokens(50)
        .outputTokens(25)
        .reasoningTokens(20)
        .timedTokens(5)
        .httpStatus(200)
        .errorType("left")
        .stage("queue", Duration.ofMillis(40))
        .estimated(true)
        .billable(false)
        .finish(Status.CANCELLED, zero + 650 * MILLI);

    RequestRecord record = onlyRecord();

    Map<String, String> labels = Map.of("version", "v2", "tier", "gold");
    assertThat(record.requestId()).isEqualTo(generation.id());
    assertThat(record.identity())
        .isEqualTo(new Identity("llama", "acme", "gpu-7", "chat", labels, "call-1", "abc"));
    assertThat(record.latency())
        .isEqualTo(new Latency(250_000L, 650_000L, 100_000.0, 20_000L, 330_000L, 600_000L));
    assertThat(record.tokens()).isEqualTo(new TokenCounts(900, 800, 50, 25, 20));
    assertThat(record.status().key()).isEqualTo("cancelled");
    assertThat(record.flags()).isEqualTo(new Flags(false, false, true));
    assertThat(record.stagesMicros()).isEqualTo(Map.of("queue", 40_000L));
    assertThat(record.httpStatus()).isEqualTo(200);
    assertThat(record.errorType()).isEqualTo("left");
    assertThat(record.charge().billable()).isFalse();
    assertThat(Records.count(meters, "repairs")).isZero();
  }

  @Test
  void theEndAloneHoldsTheBill() throws IOException {
    Generation generation = emitter.request("llama").tenant("acme").inputTokens(900).start();
    generation.token();
    generation.chunk(4);
    generation.finish();

    List<Event> ends = flushed().stream().filter(Event.End.class::isInstance).toList();

    RequestRecord record = Records.of(ends).get(0);
    assertThat(record.identity().model()).isEqualTo("llama");
    assertThat(record.identity().tenant()).isEqualTo("acme");
    assertThat(record.tokens()).isEqualTo(new TokenCounts(900, 0, 0, 5, 0));
    assertThat(record.flags().estimated()).isFalse();
  }

  @Test
  void roundingDoesNotAddUpOverALongAnswer() throws IOException {
    Generation generation = emitter.request("m").start(zero);
    IntStream.rangeClosed(1, 10_000).forEach(i -> generation.chunk(1, zero + i * 1999L));
    generation.answerBegins().chunk(1, zero + 10_001 * 1999L);
    generation.finish();

    RequestRecord record = onlyRecord();

    assertThat(record.latency().ttfaMicros()).isEqualTo(19_991);
    assertThat(record.chunks()).isEqualTo(10_001);
    assertThat(record.flags().incomplete()).isFalse();
  }

  @Test
  void theStartWaitsForAModelThatComesLate() throws IOException {
    Generation generation = emitter.request(null).start(zero);
    assertThat(flushed()).isEmpty();

    generation.model("llama").model("other").chunk(1, zero + MILLI);
    assertThat(flushed()).hasSize(2);
    generation.finish();

    assertThat(onlyRecord().identity().model()).isEqualTo("llama");
    assertThat(onlyRecord().latency().ttftMicros()).isEqualTo(1000);
  }

  @Test
  void aReplyInOnePieceIsOneEventWithNoTimeToFirstToken() throws IOException {
    Generation generation = emitter.request("m").streamed(false).start(zero);
    assertThat(flushed()).isEmpty();
    generation.inputTokens(9).outputTokens(70).finish(Status.OK, zero + 3000 * MILLI);

    assertThat(flushed()).singleElement().isInstanceOf(Event.Request.class);
    assertThat(onlyRecord().latency())
        .isEqualTo(new Latency(null, 3_000_000L, null, null, null, null));
    assertThat(onlyRecord().flags()).isEqualTo(new Flags(false, false, false));
  }

  @Test
  void onlyTheFirstFinishCounts() throws IOException {
    Generation generation = emitter.request("m").start();
    generation.token();
    generation.finish();
    generation.token();
    generation.outputTokens(99).finish(Status.ERROR);

    assertThat(flushed()).hasSize(3);
    assertThat(onlyRecord().status().key()).isEqualTo("ok");
    assertThat(onlyRecord().tokens().output()).isEqualTo(1);
  }

  @Test
  void aStalledRequestSendsItsTokensAndIsKeptAlive() {
    Duration brief = Duration.ofMillis(10);
    reopen(builder().batchInterval(brief).keepAlive(brief));

    emitter.request("m").start().token();

    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              List<Event> events = Records.events(file());
              assertThat(events).filteredOn(Event.Tokens.class::isInstance).hasSize(1);
              assertThat(events).filteredOn(Event.Start.class::isInstance).hasSizeGreaterThan(2);
            });
  }

  @Test
  void closingSendsWhatIsOpenAndCountsWhatComesAfter() throws IOException {
    Generation generation = emitter.request("m").streamed(false).start();

    Thread.currentThread().interrupt();
    emitter.close();
    assertThat(Thread.interrupted()).isTrue();
    generation.finish();
    emitter.request("m").start().finish();

    assertThat(onlyRecord().status().key()).isEqualTo("lost");
    assertThat(Records.count(meters, "events.dropped", "reason", "closed")).isEqualTo(2);
  }

  @Test
  void everyChunkKeepsItsTimeAndCountWhereverABatchIsCut() throws IOException {
    Random random = new Random(1);
    Generation generation = emitter.request("m").start(zero);
    List<String> reported = new ArrayList<>();
    for (int index = 0; index < 3000; index++) {
      int tokens = random.nextInt(40) == 0 ? random.nextInt(5) : 1;
      if (index == 1234) {
        generation.answerBegins();
      }
      generation.chunk(tokens, zero + index * MILLI);
      reported.add(index + ": " + tokens + " at " + index * 1000L);
      if (random.nextInt(50) == 0) {
        emitter.flush(PATIENCE);
      }
    }
    generation.finish();

    List<Event> events = flushed();
    List<String> sent = new ArrayList<>();
    for (Event event : events) {
      if (event instanceof Event.Tokens run) {
        long micros = run.timeMicros() - events.get(0).timeMicros();
        for (int i = 0; i <= run.gapsMicros().length; i++) {
          micros += i == 0 ? 0 : run.gapsMicros()[i - 1];
          int tokens = run.counts() == null ? 1 : run.counts()[i];
          sent.add((run.index() + i) + ": " + tokens + " at " + micros);
        }
      }
    }
    assertThat(sent).isEqualTo(reported);
    assertThat(onlyRecord().latency().ttfaMicros()).isEqualTo(1_234_000);
  }

  @Test
  void manyThreadsLoseNoChunkWhileTheTimerRuns() throws Exception {
    reopen(builder().batchInterval(Duration.ofMillis(10)));
    Runnable serve =
        () -> {
          for (int request = 0; request < 200; request++) {
            Generation generation = emitter.request("m").inputTokens(3).start();
            IntStream.range(0, 300).forEach(i -> generation.token());
            generation.finish();
          }
        };
    List<Thread> threads = IntStream.range(0, 4).mapToObj(i -> new Thread(serve)).toList();

    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }

    assertThat(Records.of(flushed()))
        .hasSize(800)
        .allSatisfy(
            record -> {
              assertThat(record.tokens().output()).isEqualTo(300);
              assertThat(record.flags()).isEqualTo(new Flags(false, false, false));
            });
  }

  @Test
  void chunksThatRaceWithTheFinishTouchNoOtherRequest() throws Exception {
    reopen(builder().batchInterval(Duration.ofMillis(10)));
    ExecutorService streamer = Executors.newSingleThreadExecutor();
    for (int request = 0; request < 300; request++) {
      int tokensInChunk = request + 1;
      Generation generation = emitter.request("m").inputTokens(tokensInChunk).start();
      generation.chunk(tokensInChunk);
      Future<?> streaming =
          streamer.submit(
              () -> IntStream.range(0, 500).forEach(i -> generation.chunk(tokensInChunk)));
      generation.finish(Status.CANCELLED);
      streaming.get();
    }
    streamer.shutdown();

    assertThat(Records.of(flushed()))
        .hasSize(300)
        .allSatisfy(
            record -> {
              assertThat(record.tokens().output())
                  .isEqualTo(record.chunks() * record.tokens().input());
              assertThat(record.flags()).isEqualTo(new Flags(false, false, false));
            });
  }
}
