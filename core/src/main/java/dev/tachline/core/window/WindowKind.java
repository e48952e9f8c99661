package dev.tachline.core.window;

import dev.tachline.core.request.Amounts;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Window keys and their summaries. */
enum WindowKind implements PartKind<WindowKey, Summary> {
  INSTANCE;

  private static final List<Count> COUNTERS = List.of(Count.values());
  private static final Map<String, Metric> METRICS =
      Arrays.stream(Metric.values()).collect(Collectors.toMap(Metric::name, metric -> metric));

  @Override
  public long startMicros(WindowKey key) {
    return key.startMicros();
  }

  @Override
  public long endMicros(WindowKey key) {
    return key.endMicros();
  }

  @Override
  public Summary empty() {
    return new Summary();
  }

  @Override
  public void merge(Summary into, Summary from) {
    into.merge(from);
  }

  @Override
  public int weightBytes(Summary total) {
    return total.weightBytes();
  }

  @Override
  public void writeKey(StateWriter out, WindowKey key) {
    out.number(key.startMicros());
    out.number(key.endMicros());
    out.text(key.scope().name());
    out.text(key.model());
    out.optionalText(key.tenant());
    out.optionalText(key.useCase());
    out.optionalText(key.node());
    out.map(key.labels(), out::text);
    out.text(key.slo());
  }

  @Override
  public WindowKey readKey(StateReader in) {
    return new WindowKey(
        in.number(),
        in.number(),
        WindowKey.Scope.valueOf(in.text()),
        in.text(),
        in.optionalText(),
        in.optionalText(),
        in.optionalText(),
        in.map(in::text),
        in.text());
  }

  @Override
  public void writeTotal(StateWriter out, Summary total) {
    Count[] counters = Count.values();
    out.number(counters.length);
    for (Count counter : counters) {
      out.number(total.count(counter));
    }
    out.number(total.latency().size());
    total
        .latency()
        .forEach(
            (metric, samples) -> {
              out.text(metric.name());
              samples.write(out);
            });
    out.map(total.stages(), samples -> samples.write(out));
    out.map(total.missed(), out::number);
    out.map(total.costs(), amount -> out.text(amount.toString()));
    out.optionalNumber(total.firstMicros());
    out.optionalNumber(total.lastMicros());
  }

  @Override
  public Summary readTotal(StateReader in) {
    Summary total = new Summary();
    // Counters and metrics that only a newer version knows are passed over, as in a published
    // window.
    int counters = in.length();
    for (int position = 0; position < counters; position++) {
      long amount = in.number();
      if (position < COUNTERS.size()) {
        total.addCount(COUNTERS.get(position), amount);
      }
    }
    for (int left = in.length(); left > 0; left--) {
      Metric metric = METRICS.get(in.text());
      Distribution samples = Distribution.read(in);
      if (metric != null) {
        total.mergeLatency(metric, samples);
      }
    }
    in.map(() -> Distribution.read(in)).forEach(total::mergeStage);
    in.map(in::number).forEach(total::addMissed);
    in.map(() -> Amounts.parse(in.text())).forEach(total::addCost);
    Long first = in.optionalNumber();
    Long last = in.optionalNumber();
    if (first != null && last != null) {
      total.cover(first, last);
    }
    return total;
  }
}
