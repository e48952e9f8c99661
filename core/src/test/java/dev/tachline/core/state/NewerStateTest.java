package dev.tachline.core.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.alert.report.Census;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.alert.report.Vitals;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.Partial;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** In a rolling upgrade, this version reads what the next one writes on the internal topics. */
class NewerStateTest {
  private final StateWriter out = new StateWriter();

  @Test
  void aWindowWithMoreCountersAndMetricsKeepsTheKnownOnes() {
    Distribution one = new Distribution();
    one.add(250);
    writeKey();
    out.number(100);
    LongStream.rangeClosed(1, 100).forEach(out::number);
    out.map(Map.of("JITTER", one, "TTFT", one), samples -> samples.write(out));
    out.map(Map.of("queue", one), samples -> samples.write(out));
    out.map(Map.of("ttft", 7L), out::number);
    out.map(Map.of(), out::text);
    out.optionalNumber(null);
    out.optionalNumber(null);

    Summary read = StateReader.read(out.toBytes(), Partial::read).summary();

    assertThat(read.count(Count.OK)).isEqualTo(1);
    assertThat(read.count(Count.OPEN)).isEqualTo(24);
    assertThat(read.latency()).containsOnlyKeys(Metric.TTFT);
    assertThat(read.missed()).isEqualTo(Map.of("ttft", 7L));
  }

  @Test
  void vitalsWithMoreSignsKeepTheKnownOnes() {
    out.number(50);
    LongStream.rangeClosed(1, 100).forEach(out::number);
    out.text("next");
    StateReader in = new StateReader(out.toBytes());

    Vitals read = Vitals.read(in);

    assertThat(read.mean(Vitals.Sign.BAD)).isEqualTo(3.0 / 4);
    assertThat(in.text()).isEqualTo("next");
  }

  @Test
  void aNewKindOfReportIsRefusedAndNotTakenForACensus() {
    out.number(2);
    new Census(0, 1, 0, Map.of()).write(out);

    assertThatThrownBy(() -> Report.decode(out.toBytes()))
        .isInstanceOf(IncompatibleStateException.class)
        .hasMessageContaining("only a newer Tachline");
  }

  @Test
  void aNewFormatIsRefused() {
    assertThatThrownBy(() -> Report.decode(new byte[] {2, 0}))
        .isInstanceOf(IncompatibleStateException.class)
        .hasMessageContaining("is in format 2");
  }

  private void writeKey() {
    out.number(0);
    out.number(10_000_000);
    out.text("TENANT");
    out.text("llama");
    out.optionalText("acme");
    out.optionalText(null);
    out.optionalText(null);
    out.map(Map.of(), out::text);
    out.text("default");
  }
}
