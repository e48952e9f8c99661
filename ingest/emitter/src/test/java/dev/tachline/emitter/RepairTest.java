package dev.tachline.emitter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the pipeline would reject must not cost a request its bill. */
class RepairTest extends FileFixture {
  @Test
  void longNamesAreShortenedAndStayApart() throws IOException {
    String stem = "\ud83d\ude00".repeat(100);
    emitter.request("m").id(stem + 1).tenant(stem + 1).start().finish();
    emitter.request("m").id(stem + 2).tenant(stem + 2).start().finish();

    assertThat(Records.of(flushed()))
        .extracting(record -> record.identity().tenant())
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(tenant -> tenant.startsWith("\ud83d\ude00".repeat(54) + "~"));
    assertThat(repairs("text")).isEqualTo(4);
  }

  @Test
  void surplusLabelsAndStagesAreLeftOut() throws IOException {
    Arrival arrival = emitter.request("m");
    IntStream.range(0, 20).forEach(i -> arrival.label("label" + i, "x"));
    Generation generation = arrival.start().stage("negative", Duration.ofNanos(-1));
    IntStream.range(0, 70).forEach(i -> generation.stage("stage" + i, Duration.ZERO));
    generation.finish();

    assertThat(onlyRecord().identity().labels()).hasSize(16).containsKey("label15");
    assertThat(onlyRecord().stagesMicros()).hasSize(64).doesNotContainKey("negative");
    assertThat(repairs("label")).isEqualTo(4);
    assertThat(repairs("stage")).isEqualTo(7);
  }

  @Test
  void partsAreCutToTheirWholeAndTheCountsMarkedAsEstimates() throws IOException {
    emitter
        .request("m")
        .inputTokens(100)
        .start()
        .cachedInputTokens(80)
        .cacheWriteTokens(80)
        .outputTokens(10)
        .reasoningTokens(11)
        .finish();

    assertThat(onlyRecord().tokens()).isEqualTo(new TokenCounts(100, 80, 20, 10, 10));
    assertThat(onlyRecord().flags().estimated()).isTrue();
    assertThat(repairs("count")).isEqualTo(2);
  }

  @Test
  void anImpossibleCountIsIgnoredAndNotBilled() throws IOException {
    Generation generation = emitter.request("m").inputTokens(7).start();
    generation.chunk(2);
    generation.chunk(-5);
    generation.inputTokens(Long.MAX_VALUE).outputTokens(-1).finish();

    assertThat(onlyRecord().tokens()).isEqualTo(new TokenCounts(7, 0, 0, 2, 0));
    assertThat(repairs("count")).isEqualTo(3);
  }

  @Test
  void aStampThatRunsBackwardsOrFarAheadRepeatsTheLast() throws IOException {
    Generation generation = emitter.request("m").start(zero);
    generation.chunk(1, zero + 20 * MILLI);
    generation.chunk(1, zero + 10 * MILLI);
    generation.chunk(1, zero + Duration.ofDays(1).toNanos());
    generation.finish(Status.OK, zero + 30 * MILLI);

    assertThat(onlyRecord().latency().maxGapMicros()).isZero();
    assertThat(onlyRecord().latency().e2eMicros()).isEqualTo(30_000);
    assertThat(repairs("time")).isEqualTo(2);
  }

  @Test
  void noArgumentsThrowOrLoseARequest() throws IOException {
    Random random = new Random(1);
    String[] texts = {null, "", "a", "\ud83d", "\u0000\n\"", "\u00e9".repeat(3000)};
    long[] numbers = {Long.MIN_VALUE, -1, 0, 1, 50, 1_000_000_000_000L, Long.MAX_VALUE, zero};
    Supplier<String> text = () -> texts[random.nextInt(texts.length)];
    LongSupplier number = () -> numbers[random.nextInt(numbers.length)];

    for (int i = 0; i < 1000; i++) {
      Generation generation =
          emitter
              .request(text.get())
              .tenant(text.get())
              .node(text.get())
              .useCase(text.get())
              .label(text.get(), text.get())
              .parentId(text.get())
              .traceId(text.get())
              .inputTokens(number.getAsLong())
              .streamed(random.nextBoolean())
              .start(number.getAsLong());
      for (int chunks = random.nextInt(3); chunks > 0; chunks--) {
        generation.chunk(random.nextInt(), number.getAsLong());
      }
      generation
          .answerBegins()
          .model(text.get())
          .errorType(text.get())
          .httpStatus((int) number.getAsLong())
          .stage(text.get(), i % 9 == 0 ? null : Duration.ofSeconds(number.getAsLong()))
          .cachedInputTokens(number.getAsLong())
          .cacheWriteTokens(number.getAsLong())
          .outputTokens(number.getAsLong())
          .reasoningTokens(number.getAsLong())
          .timedTokens(number.getAsLong())
          .finish(i % 9 == 1 ? null : Status.ERROR, number.getAsLong());
    }

    List<RequestRecord> records = Records.of(flushed());
    assertThat(records).hasSize(1000).noneMatch(record -> record.flags().incomplete());
    assertThat(Records.count(meters, "events.dropped")).isZero();
  }

  private long repairs(String value) {
    return Records.count(meters, "repairs", "value", value);
  }
}
