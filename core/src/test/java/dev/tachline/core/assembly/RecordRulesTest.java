package dev.tachline.core.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.Events;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordRulesTest {
  private static final Events R = new Events("r");
  private static final Policy CHAT =
      Policy.DEFAULT.withSlos(
          List.of(
              new Slo(
                  "chat",
                  Match.ALL,
                  Map.of(
                      "ttft",
                      Duration.ofMillis(300),
                      "itl",
                      Duration.ofMillis(100),
                      "tpot",
                      Duration.ofMillis(50)),
                  0.99)));

  private final List<Disposition> dispositions = new ArrayList<>();

  private RequestRecord assemble(Event... events) {
    List<RequestRecord> records = new ArrayList<>();
    BatchAssembler assembler = new BatchAssembler(CHAT, records::add);
    Stream.of(events).map(assembler::accept).forEach(dispositions::add);
    assembler.finish();
    assertThat(records).hasSize(1);
    return records.get(0);
  }

  @Test
  void equalTpotDoesNotHideAStall() {
    var smooth = assemble(R.start(), R.tokens(0, 100, 40, 40, 40), R.end(220, 4));
    var stalled = assemble(R.start(), R.tokens(0, 100, 5, 5, 110), R.end(220, 4));

    assertThat(smooth.latency())
        .isEqualTo(new Latency(100_000L, 220_000L, 40_000.0, 40_000L, 40_000L, null));
    assertThat(stalled.latency().tpotMicros()).isEqualTo(40_000.0);
    assertThat(smooth.judgement().verdict()).isEqualTo(Verdict.GOOD);
    assertThat(stalled.judgement().missed()).containsExactly("itl");
  }

  @Test
  void theFirstCopyOfAChunkWins() {
    var record = assemble(R.tokens(1, 130), R.tokens(0, 100, 10, 40), R.start(), R.end(150, 3));

    assertThat(record.timeline().get(0).gapsMicros()).containsExactly(30_000, 20_000);
  }

  @Test
  void positionsPastTheEndAreIgnoredWheneverTheyCome() {
    var record =
        assemble(
            R.tokens(0, 100, 10, 900), R.tokens(7, 5), R.end(110, 2), R.tokens(2, 999), R.start());

    assertThat(record.latency().maxGapMicros()).isEqualTo(10_000);
    assertThat(record.flags()).isEqualTo(new Flags(false, false, false));
    assertThat(dispositions.get(3)).isEqualTo(Disposition.DUPLICATE);
  }

  @Test
  void noGapIsMadeUpAcrossAHole() {
    var record =
        assemble(R.start(), R.tokens(4, 920), R.tokens(3, 900), R.tokens(0, 100), R.end(920, 5));

    assertThat(record.flags().incomplete()).isTrue();
    assertThat(record.latency().maxGapMicros()).isEqualTo(20_000);
    assertThat(record.latency().ttstMicros()).isNull();
  }

  @Test
  void chunksOutOfOrderAcrossAHoleAreSkew() {
    var record = assemble(R.start(), R.tokens(0, 200), R.tokens(2, 150), R.end(300, 3));

    assertThat(record.flags().clockSkew()).isTrue();
    assertThat(record.latency()).isEqualTo(Latency.UNKNOWN);
    assertThat(record.judgement().verdict()).isEqualTo(Verdict.EXCLUDED);
    assertThat(record.charge().billable()).isTrue();
  }

  @Test
  void theStartWinsAttributionAndTheEndWinsCountsAndStages() {
    var start =
        new Event.Start(
            "r",
            Events.ARRIVAL,
            new Attribution("a", null, "n1", null, Map.of("v", "1"), null, null),
            100L,
            Map.of("queue", 1L, "tool", 2L));
    var outcome =
        new Outcome(
            Status.OK,
            null,
            null,
            StatedTokens.of(70L, 0L),
            null,
            false,
            true,
            Map.of("queue", 9L));
    var end =
        new Event.End(
            "r",
            Events.at(5),
            0,
            new Attribution("b", "acme", "n2", "chat", Map.of("v", "2", "gpu", "h100"), null, null),
            outcome);

    var record = assemble(end, start);

    assertThat(record.identity())
        .isEqualTo(
            new Identity("a", "acme", "n1", "chat", Map.of("v", "1", "gpu", "h100"), null, null));
    assertThat(record.tokens().input()).isEqualTo(70);
    assertThat(record.stagesMicros()).isEqualTo(Map.of("queue", 9L, "tool", 2L));
  }

  @Test
  void partsAreClampedToAWholeFromAnotherEvent() {
    var stated = new StatedTokens(null, 80L, 80L, null, 9L, null);

    var record =
        assemble(R.start(), R.tokens(0, 100, 10), R.end(110, 2, Outcome.of(Status.OK, stated)));

    assertThat(record.tokens()).isEqualTo(new TokenCounts(100, 80, 20, 2, 2));
    assertThat(record.flags().estimated()).isTrue();
  }

  @Test
  void aRequestEventFillsOnlyWhatIsMissing() {
    var record =
        assemble(
            R.start("first"),
            R.tokens(1, 125),
            R.whole(100_000L, 140_000L, Events.micros(20, 20), Status.OK, 3));

    assertThat(record.identity().tenant()).isEqualTo("first");
    assertThat(record.timeline().get(0).gapsMicros()).containsExactly(25_000, 15_000);
  }

  @Test
  void withNoEndToEndTimeARequestIsPlacedAtItsLastChunk() {
    var record = assemble(R.whole(100_000L, null, Events.micros(20), Status.OK, 2));

    assertThat(record.finishMicros()).isEqualTo(Events.at(120));
    assertThat(record.latency())
        .isEqualTo(new Latency(100_000L, null, null, 20_000L, 20_000L, null));
  }

  @Test
  void gapsCountEvenWhenTheFirstTokenHasNoTime() {
    var record = assemble(R.whole(null, 900_000L, Events.micros(20, 300), Status.OK, 3));

    assertThat(record.latency())
        .isEqualTo(new Latency(null, 900_000L, null, 20_000L, 300_000L, null));
    assertThat(record.flags().incomplete()).isFalse();
  }

  @Test
  void gapsThatOutlastTheRequestAreSkew() {
    assertThat(
            assemble(R.whole(null, 1000L, Events.micros(5000), Status.OK, 2)).flags().clockSkew())
        .isTrue();
  }

  @Test
  void countsAloneGiveTheOutput() {
    var outcome = Outcome.of(Status.OK, StatedTokens.NONE);
    var event =
        new Event.Request(
            "r",
            Events.ARRIVAL,
            null,
            9L,
            null,
            new int[] {5},
            Attribution.of("llama", null),
            outcome);

    assertThat(assemble(event).tokens().output()).isEqualTo(5);
  }

  @Test
  void silenceBeforeCancellingCountsOnlyWhenTheLastChunkIsKnown() {
    var gapsUnknown = assemble(R.whole(100_000L, 5_000_000L, null, Status.CANCELLED, 200));
    var emptyGaps = assemble(R.whole(100_000L, 5_000_000L, new long[0], Status.CANCELLED, 200));
    var oneChunk = assemble(R.whole(100_000L, 5_000_000L, new long[0], Status.CANCELLED, 1));

    assertThat(gapsUnknown.judgement().verdict()).isEqualTo(Verdict.EXCLUDED);
    assertThat(emptyGaps.judgement().verdict()).isEqualTo(Verdict.EXCLUDED);
    assertThat(oneChunk.judgement().missed()).containsExactly("itl");
  }

  @Test
  void aCancelledRequestIsNotJudgedOnTpot() {
    var cancelled = Outcome.of(Status.CANCELLED, StatedTokens.of(null, 3L));

    var record = assemble(R.start(), R.tokens(0, 100, 90, 90), R.end(280, 3, cancelled));

    assertThat(record.judgement().verdict()).isEqualTo(Verdict.EXCLUDED);
  }

  @Test
  void aMillionChunksInReverseAssemble() {
    Event[] events = new Event[1002];
    for (int i = 0; i < 1000; i++) {
      long[] gaps = new long[999];
      Arrays.fill(gaps, 1);
      events[999 - i] = R.tokens(i * 1000, 1 + i * 1000L, gaps);
    }
    events[1000] = R.start();
    events[1001] = R.end(1_000_000, 1_000_000);

    var record = assemble(events);

    assertThat(record.timeline()).singleElement().extracting(ChunkRun::chunks).isEqualTo(1_000_000);
    assertThat(record.latency().maxGapMicros()).isEqualTo(1000);
  }

  @Test
  void savedStateIsKeyedByXxh3AndMurmur2() {
    // The published XXH3-128 digest of empty input, with Kafka's 275646681 for it in place.
    assertThat(RequestHash.of(""))
        .isEqualTo(new RequestHash(0x99aa06d3106e08d9L, 0x6001c324468d497fL));
  }
}
