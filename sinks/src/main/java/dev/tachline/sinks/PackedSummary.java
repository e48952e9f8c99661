package dev.tachline.sinks;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Metric;
import dev.tachline.core.summary.Summary;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/**
 * A summary as one value: a format number, then counters, missed targets, costs, the time covered
 * and the sketches, in Avro's binary encoding.
 *
 * <p>{@link Count#OPEN} is held multiplied by the window's seconds, so that it adds up across time.
 */
final class PackedSummary {
  /** A flood of stage names must not make a row grow without end. */
  static final int MAX_STAGES = 1000;

  static final String OTHER_STAGES = "(other)";

  private static final int FORMAT = 1;
  private static final List<Count> COUNTS = List.of(Count.values());

  private PackedSummary() {}

  static byte[] pack(Summary summary, long openFactor) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
    try {
      out.writeInt(FORMAT);
      out.writeInt(COUNTS.size());
      for (Count counter : COUNTS) {
        out.writeLong(summary.count(counter) * (counter == Count.OPEN ? openFactor : 1));
      }
      write(out, summary.missed(), String::valueOf, out::writeLong);
      write(
          out, summary.costs(), String::valueOf, amount -> out.writeString(amount.toPlainString()));
      out.writeLong(requireNonNullElse(summary.firstMicros(), Long.MAX_VALUE));
      out.writeLong(requireNonNullElse(summary.lastMicros(), Long.MIN_VALUE));
      write(out, summary.latency(), Metric::name, samples -> out.writeBytes(samples.encode()));
      write(
          out,
          bounded(summary.stages()),
          String::valueOf,
          samples -> out.writeBytes(samples.encode()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static void mergeInto(Summary summary, byte[] packed) throws SQLException {
    Decoder in = DecoderFactory.get().binaryDecoder(packed, null);
    try {
      if (in.readInt() != FORMAT) {
        throw new SQLException("a stored summary is damaged, or a newer Tachline wrote it.");
      }
      for (Count counter : COUNTS.subList(0, in.readInt())) {
        summary.addCount(counter, in.readLong());
      }
      for (int left = in.readInt(); left > 0; left--) {
        summary.addMissed(in.readString(), in.readLong());
      }
      for (int left = in.readInt(); left > 0; left--) {
        summary.addCost(in.readString(), new BigDecimal(in.readString()));
      }
      summary.cover(in.readLong(), in.readLong());
      for (int left = in.readInt(); left > 0; left--) {
        summary.mergeEncodedLatency(Metric.valueOf(in.readString()), sketch(in));
      }
      for (int left = in.readInt(); left > 0; left--) {
        summary.mergeEncodedStage(in.readString(), sketch(in));
      }
    } catch (IOException
        | AvroRuntimeException
        | IllegalArgumentException
        | IndexOutOfBoundsException e) {
      throw new SQLException("a stored summary cannot be read. " + e.getMessage(), e);
    }
  }

  private interface ValueWriter<V> {
    void write(V value) throws IOException;
  }

  private static <K, V> void write(
      Encoder out, Map<K, V> entries, Function<K, String> name, ValueWriter<V> values)
      throws IOException {
    out.writeInt(entries.size());
    for (Map.Entry<K, V> entry : entries.entrySet()) {
      out.writeString(name.apply(entry.getKey()));
      values.write(entry.getValue());
    }
  }

  private static byte[] sketch(Decoder in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFixed(bytes);
    return bytes;
  }

  /** Keeps the stages with the most samples, and merges the rest. */
  private static Map<String, Distribution> bounded(Map<String, Distribution> stages) {
    if (stages.size() <= MAX_STAGES) {
      return stages;
    }
    Map<String, Distribution> kept = new TreeMap<>(Map.of(OTHER_STAGES, new Distribution()));
    stages.entrySet().stream()
        .sorted(Comparator.comparingLong(stage -> -stage.getValue().count()))
        .forEachOrdered(
            stage ->
                kept.computeIfAbsent(
                        kept.size() < MAX_STAGES ? stage.getKey() : OTHER_STAGES,
                        name -> new Distribution())
                    .merge(stage.getValue()));
    return kept;
  }
}
