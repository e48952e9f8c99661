package dev.tachline.app.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.summary.Count;
import dev.tachline.core.window.WindowPart;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results hold when the heap is short, the policy changes or a broker's clock jumps. */
class ChangingConditionsTest {
  private static final long PLENTY = Long.MAX_VALUE;

  private static Event.Start start(String id, long timeMicros) {
    return new Event.Start(
        id,
        timeMicros,
        new Attribution("model-0", id, null, null, Map.of("version", "v1"), null, null),
        10L,
        Map.of());
  }

  private static Event.End end(String id, long timeMicros, int chunks) {
    return new Event.End(
        id,
        timeMicros,
        chunks,
        Attribution.NONE,
        Outcome.of(Status.OK, StatedTokens.of(null, (long) chunks)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void chunksMovedOffTheHeapComeBackThroughRestarts(int seed) {
    Random random = new Random(seed);
    SimulatedEngine engine = new SimulatedEngine(Oracle.POLICY, 3_500, PLENTY);
    long begin = engine.nowMicros();
    long[] times = new long[5000];
    Arrays.setAll(times, i -> begin + 1000L * i + random.nextInt(1000));
    engine.send(start("long", begin));

    // Overlapping batches, shuffled within each stretch of 40 chunks.
    for (int from = 0; from < times.length; from += 40) {
      List<Integer> firsts =
          new ArrayList<>(
              IntStream.range(from / 4, from / 4 + 10).map(i -> 4 * i).boxed().toList());
      Collections.shuffle(firsts, random);
      for (int first : firsts) {
        long[] gaps =
            IntStream.range(first + 1, Math.min(times.length, first + 4 + random.nextInt(3)))
                .mapToLong(i -> times[i] - times[i - 1])
                .toArray();
        engine.send(new Event.Tokens("long", times[first], first, gaps, null));
        if (random.nextInt(7) == 0) {
          engine.commit(random.nextInt(10) == 0);
          engine.restart();
        }
      }
    }
    assertThat(engine.storedEntries()).isGreaterThan(2);
    engine.send(end("long", times[times.length - 1], times.length));

    assertThat(engine.published.requests)
        .singleElement()
        .satisfies(
            record ->
                assertThat(record.timeline().get(0).gapsMicros())
                    .isEqualTo(
                        IntStream.range(1, times.length)
                            .mapToLong(i -> times[i] - times[i - 1])
                            .toArray()));
    assertThat(engine.storedEntries()).isEqualTo(1);
  }

  @Test
  void aLostRequestIsTakenBackFromTheSeriesAndWindowThatCountedIt() {
    SimulatedEngine engine = new SimulatedEngine(Oracle.POLICY, PLENTY, PLENTY);
    long begin = engine.nowMicros();
    engine.send(start("slow", begin));
    engine.run(620);
    engine.restartWith(
        new Policy(
            List.of("version"),
            List.of(),
            Oracle.POLICY.prices(),
            Timeouts.DEFAULT,
            Duration.ofSeconds(1)));

    engine.send(end("slow", begin + 5, 0));
    engine.run(3);

    List<WindowPart> parts = engine.published.windowsOf("slow");
    assertThat(parts)
        .filteredOn(part -> part.summary().count(Count.LOST) != 0)
        .hasSize(2)
        .extracting(WindowPart::key)
        .containsOnly(parts.get(0).key());
    assertThat(engine.published.summary("labels.version").get("groups"))
        .singleElement()
        .satisfies(
            group -> {
              assertThat(group.at("/key/labels.version").asText()).isEqualTo("v1");
              assertThat(group.at("/requests/total").asInt()).isEqualTo(1);
            });
  }

  @Test
  void aBrokersClockThatJumpsADayAheadAndBackStopsNothing() {
    SimulatedEngine engine = new SimulatedEngine(Oracle.POLICY, PLENTY, PLENTY);
    long begin = engine.nowMicros();
    engine.setClockBy(Duration.ofDays(1));
    engine.run(2);
    engine.send(start("during", begin));
    engine.setClockBy(Duration.ofDays(-1));
    engine.run(2);

    engine.send(start("after", engine.nowMicros()));
    engine.send(end("after", engine.nowMicros(), 0));
    engine.run(12);
    assertThat(engine.published.windowsOf("after"))
        .singleElement()
        .returns(false, WindowPart::late);
    assertThat(engine.published.count(Count.LOST)).isZero();

    engine.run(600);
    assertThat(engine.published.count(Count.LOST)).isEqualTo(1);
  }
}
