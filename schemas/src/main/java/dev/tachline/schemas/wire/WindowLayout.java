package dev.tachline.schemas.wire;

import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowKey.Scope;
import dev.tachline.core.window.WindowPart;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Writes and reads {@code window.avsc}. */
final class WindowLayout {
  private static final List<Scope> SCOPES = List.of(Scope.TENANT, Scope.NODE);
  private static final double[] LEVELS = {0.5, 0.9, 0.95, 0.99, 0.999};
  private static final List<Count> COUNTS =
      RecordSchema.WINDOW.parse().getField("counts").schema().getFields().stream()
          .map(field -> Count.valueOf(field.name().toUpperCase(Locale.ROOT)))
          .toList();

  private WindowLayout() {}

  static void write(AvroOutput out, WindowPart part) throws IOException {
    out.text(part.id());
    out.flag(part.late());
    writeKey(out, part.key());
    Summary summary = part.summary();
    for (Count counter : COUNTS) {
      out.number(summary.count(counter));
    }
    out.map(summary.missed(), AvroOutput::number);
    out.map(summary.costs(), AvroOutput::decimal);
    out.optionalNumber(summary.firstMicros());
    out.optionalNumber(summary.lastMicros());
    writeSampled(out, summary.latency(), Metric::key);
    writeSampled(out, summary.stages(), name -> name);
  }

  static WindowPart read(AvroInput in) throws IOException {
    return new WindowPart(in.text(), in.flag(), readKey(in), readSummary(in));
  }

  private static void writeKey(AvroOutput out, WindowKey key) throws IOException {
    out.number(key.startMicros());
    out.number(key.endMicros());
    out.symbol(SCOPES, key.scope());
    out.text(key.model());
    out.optionalText(key.tenant());
    out.optionalText(key.useCase());
    out.optionalText(key.node());
    out.map(key.labels(), AvroOutput::text);
    out.text(key.slo());
  }

  private static WindowKey readKey(AvroInput in) throws IOException {
    return new WindowKey(
        in.number(),
        in.number(),
        in.knownSymbol("scope", SCOPES),
        in.text(),
        in.optionalText(),
        in.optionalText(),
        in.optionalText(),
        in.map(AvroInput::text),
        in.text());
  }

  private static Summary readSummary(AvroInput in) throws IOException {
    Summary summary = new Summary();
    for (Count counter : COUNTS) {
      summary.addCount(counter, in.number());
    }
    in.map(AvroInput::number).forEach(summary::addMissed);
    in.map(AvroInput::decimal).forEach(summary::addCost);
    Long firstMicros = in.optionalNumber();
    Long lastMicros = in.optionalNumber();
    if (firstMicros != null && lastMicros != null) {
      summary.cover(firstMicros, lastMicros);
    }
    Map<String, Distribution> latency = in.map(WindowLayout::readDistribution);
    // A metric that only a newer version knows is passed over.
    for (Metric metric : Metric.values()) {
      Distribution samples = latency.get(metric.key());
      if (samples != null) {
        summary.mergeLatency(metric, samples);
      }
    }
    in.map(WindowLayout::readDistribution).forEach(summary::mergeStage);
    return summary;
  }

  private static <K> void writeSampled(
      AvroOutput out, Map<K, Distribution> all, Function<K, String> name) throws IOException {
    Map<String, Distribution> sampled = new HashMap<>();
    all.forEach(
        (key, samples) -> {
          if (samples.count() > 0) {
            sampled.put(name.apply(key), samples);
          }
        });
    out.map(sampled, WindowLayout::writeDistribution);
  }

  private static void writeDistribution(AvroOutput out, Distribution samples) throws IOException {
    out.number(samples.count());
    out.real(samples.sumMicros());
    out.real(samples.minMicros());
    out.real(samples.maxMicros());
    for (double quantile : samples.quantilesMicros(LEVELS)) {
      out.real(quantile);
    }
    out.bytes(samples.encode());
  }

  private static Distribution readDistribution(AvroInput in) throws IOException {
    // The figures are for other readers: the sketch holds them all.
    in.number();
    in.skip((3L + LEVELS.length) * Double.BYTES);
    return Distribution.decode(in.bytes());
  }
}
