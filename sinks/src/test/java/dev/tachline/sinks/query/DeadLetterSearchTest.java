package dev.tachline.sinks.query;

import static dev.tachline.sinks.Samples.NOON_MICROS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.sinks.StoreFixture;
import dev.tachline.sinks.query.DeadLetterSearch.Position;
import dev.tachline.sinks.query.DeadLetterSearch.Stored;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeadLetterSearchTest extends StoreFixture {
  private static final byte[] PAYLOAD = {0, -1, 27};

  private DeadLetterSearch search;

  @BeforeEach
  void rejectSome() {
    search = new DeadLetterSearch(store);
    write(
        letter("a", Fault.INVALID, "gaps_us[0] (-5) is negative."),
        letter("b", Fault.INVALID, "gaps_us[17] (-700) is negative."),
        letter("c", Fault.INVALID, "e2e_us (-5) is negative."),
        letter("d", Fault.MALFORMED, "Found \"Ünd \\\"x\\\"\" after 38 bytes."),
        letter("e", Fault.MALFORMED, "Found \"100%\" after 1,200 bytes."));
  }

  @Test
  void reasonsThatDifferOnlyInValuesCountAsOneAndAReplayIsMarkedOnce() {
    search.markReplayed(List.of("a", "missing"));
    search.markReplayed(List.of("a"));

    assertThat(search.reasons(filter(List.of(), null, null)))
        .extracting(each -> each.letters() + " " + each.replayed() + " " + each.example())
        .containsExactly(
            "2 0 Found \"100%\" after 1,200 bytes.",
            "2 1 gaps_us[0] (-5) is negative.", "1 0 e2e_us (-5) is negative.");
    assertThat(ids(filter(List.of(), null, true))).containsExactly("a");
    assertThat(ids(filter(List.of(Fault.INVALID), null, false))).containsExactly("b", "c");
  }

  @Test
  void lettersAreFoundByReasonAndPagedWithTheirBytes() {
    assertThat(ids(filter(List.of(), "GAPS_us", null))).containsExactly("a", "b");
    assertThat(ids(filter(List.of(), "%", null))).containsExactly("e");
    assertThat(ids(filter(List.of(), "Ünd", null))).containsExactly("d");

    DeadLetterFilter all = filter(List.of(), null, null);
    Page<Stored, Position> first = search.page(all, true, null, 3);
    Page<Stored, Position> second = search.page(all, true, first.next(), 3);

    assertThat(second.rows()).extracting(row -> row.letter().id()).containsExactly("b", "a");
    assertThat(second.rows().get(0).letter().payload()).isEqualTo(PAYLOAD);
    assertThat(second.next()).isNull();
  }

  private List<String> ids(DeadLetterFilter filter) {
    return search.page(filter, false, null, 10).rows().stream()
        .map(row -> row.letter().id())
        .toList();
  }

  private static DeadLetterFilter filter(List<Fault> faults, String reason, Boolean replayed) {
    return new DeadLetterFilter(
        Long.MIN_VALUE, Long.MAX_VALUE, List.of(), faults, reason, null, replayed);
  }

  private static DeadLetter letter(String id, Fault fault, String reason) {
    return new DeadLetter(id, fault, reason, NOON_MICROS, "t.events", 0, 1, null, null, PAYLOAD, 3);
  }
}
