package dev.tachline.bench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrafficTest {
  private static final long START_MICROS = 1_772_445_600_000_000L;
  private static final Workload SMALL = Workload.BATCHED.withOpenRequests(100);

  @Test
  void knowsWhatItsRequestsAddUpTo() {
    Traffic traffic = Traffic.from(START_MICROS, SMALL, 1000);
    List<RequestRecord> records = new ArrayList<>();
    traffic.forEachRemaining(new BatchAssembler(Policy.DEFAULT, records::add)::accept);

    assertThat(traffic.totals())
        .isEqualTo(
            new Totals(
                10_000,
                1000,
                records.stream().mapToLong(record -> record.tokens().input()).sum(),
                256_000,
                255_000,
                records.stream()
                    .flatMapToLong(record -> Arrays.stream(record.timeline().get(0).gapsMicros()))
                    .sum(),
                records.stream().mapToLong(RequestRecord::finishMicros).max().orElseThrow()));
    assertThat(records).noneMatch(record -> record.flags().clockSkew());
    assertThat(records.stream().filter(record -> record.identity().tenant().equals("tenant-0")))
        .hasSizeBetween(450, 550);
  }

  @Test
  void keepsItsRequestsOpenAtTheRateAskedFor() {
    Traffic traffic = Traffic.from(START_MICROS, SMALL.at(25_600), Long.MAX_VALUE);
    int open = 0;
    while (traffic.dueMicros() < 21_000_000) {
      Event event = traffic.next();
      open += event instanceof Event.Start ? 1 : event instanceof Event.End ? -1 : 0;
    }

    assertThat(open).isEqualTo(100);
    assertThat(traffic.totals().requests()).isCloseTo(2000, withinPercentage(2));
  }
}
