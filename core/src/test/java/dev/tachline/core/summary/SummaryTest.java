package dev.tachline.core.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.Events;
import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryTest {
  @Test
  void ttftBandsSplitAtTheirEdges() {
    Report report = new Report(GroupBy.parse("none"));
    BatchAssembler assembler = new BatchAssembler(Policy.DEFAULT, report::add);
    for (long ttft : new long[] {199_999, 200_000, 499_999, 500_000, 1_000_000, 1_000_001}) {
      assembler.accept(new Events("r" + ttft).whole(ttft, 2_000_000L, null, Status.OK, 1));
    }

    Summary summary = report.groups().get(0).summary();

    assertThat(
            Stream.of(
                    Count.TTFT_UNDER_200MS,
                    Count.TTFT_200_TO_500MS,
                    Count.TTFT_500_TO_1000MS,
                    Count.TTFT_OVER_1S)
                .map(summary::count))
        .containsExactly(1L, 2L, 2L, 1L);
  }

  @Test
  void groupsThatOverlapShareASpanAndOthersKeepTheirOwn() {
    Report report = new Report(GroupBy.parse("tenant"));
    BatchAssembler assembler = new BatchAssembler(Policy.DEFAULT, report::add);
    Map.of("a", List.of(0, 5), "b", List.of(4, 9), "c", List.of(8, 10), "later", List.of(60, 63))
        .forEach(
            (tenant, millis) -> {
              assembler.accept(
                  new Event.Start(
                      tenant,
                      Events.at(millis.get(0)),
                      Attribution.of("llama", tenant),
                      1L,
                      Map.of()));
              assembler.accept(new Events(tenant).end(millis.get(1), 0));
            });

    assertThat(report.groups())
        .extracting(Report.Group::spanMicros)
        .containsExactly(10_000L, 10_000L, 10_000L, 3000L);
  }

  @Test
  void anAbsentValueHasTheEmptyKey() {
    Identity identity = Identity.of(Attribution.of("llama", null), Attribution.NONE);

    assertThat(GroupBy.parse("tenant, node,labels.gpu").keyOf(identity))
        .containsExactly("default", "", "");
    assertThatThrownBy(() -> GroupBy.parse("model,none")).hasMessageContaining("\"none\"");
  }
}
