package dev.tachline.core.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.Events;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MergerTest implements Merger.Output {
  private static final long SECOND = 1_000_000;
  private static final long START = Events.ARRIVAL;

  private final List<WindowPart> parts = new ArrayList<>();
  private final Merger merger = new Merger(0, 2, 1 << 20, this);
  private int spills;

  private static Partial partial(long startMicros, String tenant) {
    Summary summary = new Summary();
    summary.addCount(Count.OK, 1);
    return new Partial(
        new WindowKey(
            startMicros,
            startMicros + 10 * SECOND,
            WindowKey.Scope.TENANT,
            "llama",
            tenant,
            null,
            null,
            Map.of(),
            "default"),
        summary);
  }

  private void advanceBoth(long seconds) {
    merger.advance(0, START + seconds * SECOND);
    merger.advance(1, START + seconds * SECOND);
  }

  @Test
  void aWindowClosesASecondAfterTheSlowestPassesItsEnd() {
    merger.add(partial(START, "acme"));
    merger.advance(0, START + 60 * SECOND);
    merger.advance(1, START + 11 * SECOND - 1);
    merger.add(partial(START, "acme"));
    assertThat(parts).isEmpty();

    merger.advance(1, START + 11 * SECOND);

    assertThat(parts)
        .singleElement()
        .returns(false, WindowPart::late)
        .returns(2L, part -> part.summary().requests());
  }

  @Test
  void whatComesAfterTheCloseIsOneLatePartForEachFlush() {
    merger.add(partial(START, "acme"));
    advanceBoth(11);
    merger.add(partial(START, "acme"));
    merger.add(partial(START, "acme"));
    advanceBoth(12);

    assertThat(parts).extracting(WindowPart::late).containsExactly(false, true);
    assertThat(parts).extracting(WindowPart::id).doesNotHaveDuplicates();
    assertThat(parts.get(1).summary().requests()).isEqualTo(2);
  }

  @Test
  void aWindowFarAheadIsNotHeldAndIsNotTheOnTimePart() {
    merger.add(partial(START + 600 * SECOND, "fast-clock"));
    advanceBoth(1);

    assertThat(parts).singleElement().returns(true, WindowPart::late);
  }

  @Test
  void aFloodOfTenantsSpillsAndLosesNoOne() {
    for (int i = 0; i < 10_000; i++) {
      merger.add(partial(START, "tenant-" + i));
    }
    assertThat(parts).hasSizeGreaterThan(9000).hasSize(spills);

    advanceBoth(11);

    assertThat(parts)
        .extracting(part -> part.key().tenant())
        .hasSize(10_000)
        .doesNotHaveDuplicates();
  }

  @Test
  void aFloodOfStageNamesMakesNoLargeRecord() {
    Merger roomy = new Merger(0, 1, Long.MAX_VALUE, this);
    Distribution one = new Distribution();
    one.add(5);
    for (int i = 0; i < 5000; i++) {
      Partial partial = partial(START, "acme");
      partial.summary().mergeStage("s".repeat(250) + i, one);
      roomy.add(partial);
    }
    roomy.advance(0, START + 11 * SECOND);

    assertThat(parts.stream().mapToInt(part -> part.summary().stages().size()).sum())
        .isEqualTo(5000);
    for (WindowPart part : parts) {
      StateWriter out = new StateWriter();
      new Partial(part.key(), part.summary()).write(out);
      assertThat(out.toBytes().length).isLessThan(512 * 1024);
    }
  }

  @Test
  void anAddedPartitionIsWaitedForAndDoesNotTakeTheClockBack() {
    merger.add(partial(START, "acme"));
    advanceBoth(5);
    StateWriter out = new StateWriter();
    merger.writeSnapshot(out);
    Merger grown = new Merger(0, 3, 1 << 20, this);
    grown.restore(out.toBytes());

    grown.advance(0, START + 20 * SECOND);
    grown.advance(1, START + 20 * SECOND);
    grown.advance(2, START - 60 * SECOND);
    assertThat(grown.clockMicros()).isEqualTo(START + 5 * SECOND);
    assertThat(parts).isEmpty();

    grown.advance(2, START + 11 * SECOND);
    assertThat(parts).singleElement().returns(false, WindowPart::late);
  }

  @Override
  public void window(WindowPart part) {
    parts.add(part);
  }

  @Override
  public void spilled() {
    spills++;
  }
}
