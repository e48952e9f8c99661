package dev.tachline.gateway.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.assembly.Disposition;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.schemas.json.EventJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventPiecesTest {
  private static final long ARRIVAL = 1_772_445_600_000_000L;
  private static final long NOW = ARRIVAL + 864_000_000_000L;
  private static final Attribution WHO =
      new Attribution("m", null, "n", "chat", Map.of("a", "b"), "p", "t");
  private static final Outcome OUTCOME =
      new Outcome(
          Status.CANCELLED,
          499,
          "gone",
          StatedTokens.of(9L, null),
          40_000,
          false,
          true,
          Map.of("queue", 3L));

  @ParameterizedTest
  @ValueSource(ints = {32_767, 32_768, 32_769, 65_536, 1_000_000})
  void piecesInAnyOrderMakeTheSameRecord(int gaps) {
    Event whole = request(5L, 90_000_000_000L, gaps);
    List<Event> pieces = new ArrayList<>(EventPieces.of(whole, NOW));
    Collections.shuffle(pieces, new Random(gaps));

    assertThat(assemble(pieces))
        .usingRecursiveComparison()
        .withEqualsForType(Arrays::equals, long[].class)
        .withEqualsForType(Arrays::equals, int[].class)
        .isEqualTo(assemble(List.of(whole)));
  }

  @Test
  void aTokensEventKeepsItsPositionsAndTimes() {
    long[] gaps = new long[40_000];
    Arrays.fill(gaps, 2);

    var last =
        (Event.Tokens) EventPieces.of(new Event.Tokens("r", ARRIVAL, 7, gaps, null), NOW).get(1);

    assertThat(last.index()).isEqualTo(7 + 32_768);
    assertThat(last.timeMicros()).isEqualTo(ARRIVAL + 2 * 32_768);
    assertThat(last.gapsMicros()).hasSize(40_000 - 32_768);
  }

  @Test
  void anUnknownFinishIsNotMadeUp() {
    Event whole = request(5L, null, 40_000);

    assertThat(assemble(EventPieces.of(whole, NOW)))
        .usingRecursiveComparison()
        .ignoringFields("chunks")
        .isEqualTo(assemble(List.of(whole)));
  }

  @Test
  void theWidestPieceFitsAKafkaRecordEvenAsJson() {
    long[] gaps = new long[32_767];
    Arrays.fill(gaps, Limits.MAX_DURATION_MICROS / gaps.length);
    int[] counts = new int[32_768];
    Arrays.fill(counts, Integer.MAX_VALUE);

    assertThat(EventPieces.of(new Event.Tokens("r", ARRIVAL, 0, gaps, counts), NOW))
        .singleElement()
        .satisfies(piece -> assertThat(EventJson.write(piece).length).isLessThan(900_000));
  }

  @Test
  void whatNoPiecesCanSayIsRefused() {
    assertThatThrownBy(() -> EventPieces.of(request(null, 9L, 40_000), NOW))
        .hasMessageContaining("ttft_us");
    assertThatThrownBy(() -> EventPieces.of(request(5L, 90_000_000_000L, 40_000), ARRIVAL))
        .hasMessageContaining("hour ahead");
  }

  private static Event request(Long ttft, Long e2e, int gaps) {
    Random random = new Random(1);
    return new Event.Request(
        "r",
        ARRIVAL,
        ttft,
        e2e,
        random.longs(gaps, 0, 50_000).toArray(),
        random.ints(gaps + 1, 0, 4).toArray(),
        WHO,
        OUTCOME);
  }

  private static RequestRecord assemble(List<Event> events) {
    List<RequestRecord> records = new ArrayList<>();
    var assembler = new BatchAssembler(Policy.DEFAULT, records::add);
    events.forEach(
        event -> assertThat(assembler.accept(event)).isNotEqualTo(Disposition.DUPLICATE));
    assembler.finish();
    assertThat(records).hasSize(1);
    return records.get(0);
  }
}
