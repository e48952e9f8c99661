package dev.tachline.app.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.diagnosis.Cause;
import dev.tachline.core.diagnosis.Finding;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fleets with no mechanics: each duration is drawn, and some are shifted from time 0 on. */
class DrawnLatenciesTest {
  private static final Instant AT = Instant.parse("2026-03-02T10:00:00Z");
  private static final long PERIOD_MILLIS = 120_000;
  private static final long STALL_MILLIS = 800;
  private static final long CYCLE_MILLIS = 4000;

  private final Random random = new Random(1);
  private final List<Draft> drafts = new ArrayList<>();

  /** A healthy request, until a test changes it. */
  private final class Draft {
    final long arrivalMillis;
    final long[] gapsMicros = random.longs(40, 18_000, 22_000).toArray();
    String tenant = random.nextInt(3) == 0 ? "globex" : "acme";
    String node = "a";
    long inputTokens = random.nextLong(780, 820);
    long cachedTokens;
    long queueMillis = random.nextLong(5, 25);
    long prefillMillis = random.nextLong(60, 80);

    Draft(long arrivalMillis) {
      this.arrivalMillis = arrivalMillis;
      drafts.add(this);
    }

    /** Stands still through the start of each cycle from time 0 on. */
    Draft stalled() {
      long micros = 1000 * (arrivalMillis + queueMillis + prefillMillis);
      for (int i = 0; i < gapsMicros.length; micros += gapsMicros[i++]) {
        long left = 1000 * STALL_MILLIS - micros % (1000 * CYCLE_MILLIS);
        gapsMicros[i] += micros >= 0 ? Math.max(0, left) : 0;
      }
      return this;
    }

    Event event() {
      long ttftMicros = 1000 * (queueMillis + prefillMillis);
      return new Event.Request(
          "r" + drafts.indexOf(this),
          Micros.of(AT) + 1000 * arrivalMillis,
          ttftMicros,
          ttftMicros + Arrays.stream(gapsMicros).sum(),
          gapsMicros,
          null,
          new Attribution("m", tenant, node, null, Map.of(), null, null),
          new Outcome(
              Status.OK,
              null,
              null,
              new StatedTokens(inputTokens, cachedTokens, null, 41L, null, null),
              null,
              false,
              true,
              Map.of("queue", 1000 * queueMillis, "prefill", 1000 * prefillMillis)));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL", "NO_STAGES"})
  void hugePromptsThatMissTheCacheAreStillInterference(Detail detail) {
    arrive(-PERIOD_MILLIS, PERIOD_MILLIS, 3, time -> new Draft(time).stalled().cachedTokens = 400);
    bulk("a", 10_000);

    assertThat(findings(detail))
        .extracting(Finding::cause)
        .startsWith(Cause.PREFILL_INTERFERENCE)
        .doesNotContain(Cause.CACHE_HITS_DOWN);
  }

  @Test
  void stallsThatCameWithHugePromptsOnAnotherNodeAreInferredToBeTheirs() {
    arrive(-PERIOD_MILLIS, PERIOD_MILLIS, 3, time -> new Draft(time).stalled());
    bulk("b", 10_000);

    Finding top = findings(Detail.FULL).get(0);

    assertThat(top.cause()).isEqualTo(Cause.PREFILL_INTERFERENCE);
    assertThat(top.tenant()).isEqualTo("bulk");
    assertThat(top.evidence()).contains("inferred");
  }

  @Test
  void longPrefillsInterfereWhateverTheirTokenCounts() {
    arrive(-PERIOD_MILLIS, PERIOD_MILLIS, 2, time -> new Draft(time).stalled());
    bulk("a", 800);

    assertThat(findings(Detail.FULL))
        .extracting(each -> each.cause().key() + " " + each.tenant())
        .startsWith("prefill_interference bulk");
  }

  @Test
  void theBusiestTenantIsNotBlamedForStallsThatItsShortPrefillsMeetByChance() {
    arrive(-PERIOD_MILLIS, PERIOD_MILLIS, 4, time -> new Draft(time).stalled());

    assertThat(findings(Detail.FULL))
        .extracting(each -> each.cause().key() + " " + each.tenant())
        .containsExactly("prefill_interference null");
  }

  @Test
  void aBreakInTheRecordingDoesNotHideASurge() {
    arrive(-PERIOD_MILLIS, 0, 2, Draft::new);
    arrive(PERIOD_MILLIS, 2 * PERIOD_MILLIS, 4, this::queued);

    assertThat(findings(Detail.FULL)).extracting(Finding::cause).containsExactly(Cause.TRAFFIC_UP);
  }

  @Test
  void aBreakInTheRecordingIsNoSurge() {
    arrive(-2 * PERIOD_MILLIS, -PERIOD_MILLIS, 3, Draft::new);
    arrive(0, PERIOD_MILLIS, 3, this::queued);

    assertThat(findings(Detail.FULL))
        .extracting(Finding::cause)
        .containsExactly(Cause.CAPACITY_DOWN);
  }

  @Test
  void theQueueBehindAStoppedNodeIsCalledInferredWhenItIsNotTimed() {
    arrive(-PERIOD_MILLIS, 0, 3, time -> new Draft(time).node = random.nextBoolean() ? "a" : "b");
    arrive(0, PERIOD_MILLIS, 3, this::queued);

    Finding top = findings(Detail.NO_STAGES).get(0);

    assertThat(top.node()).isEqualTo("b");
    assertThat(top.evidence()).contains("inferred", "stopped producing");
  }

  private void queued(long arrivalMillis) {
    new Draft(arrivalMillis).queueMillis = random.nextLong(300, 900);
  }

  /** One long prefill at the start of each cycle. */
  private void bulk(String node, long inputTokens) {
    for (long time = 0; time < PERIOD_MILLIS; time += CYCLE_MILLIS) {
      Draft draft = new Draft(time);
      draft.tenant = "bulk";
      draft.node = node;
      draft.inputTokens = inputTokens;
      draft.prefillMillis = STALL_MILLIS;
    }
  }

  private void arrive(long fromMillis, long toMillis, double perSecond, LongConsumer request) {
    for (double time = (double) fromMillis;
        time < (double) toMillis;
        time += 1000 * random.nextExponential() / perSecond) {
      request.accept((long) time);
    }
  }

  private List<Finding> findings(Detail detail) {
    return new Trial(
            "",
            null,
            null,
            null,
            AT,
            Trial.assemble(events -> drafts.forEach(draft -> events.accept(draft.event()))))
        .findings(detail);
  }
}
