package dev.tachline.sinks;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.request.ChunkRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * A request's chunk times as Avro's variable-length numbers, about three bytes a chunk: a format
 * number, the number of runs, then for each its index, time, gaps and counts.
 */
final class TimelineColumn {
  private static final int FORMAT = 1;

  private TimelineColumn() {}

  /** Null for an empty timeline. */
  static byte @Nullable [] write(List<ChunkRun> timeline) throws SQLException {
    if (timeline.isEmpty()) {
      return null;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(32 + 3 * timeline.get(0).chunks());
    BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);
    try {
      out.writeInt(FORMAT);
      out.writeInt(timeline.size());
      for (ChunkRun run : timeline) {
        write(run, out);
      }
      out.flush();
    } catch (IOException e) {
      throw new SQLException("a timeline cannot be encoded.", e);
    }
    return bytes.toByteArray();
  }

  static List<ChunkRun> read(byte @Nullable [] bytes) throws SQLException {
    List<ChunkRun> timeline = new ArrayList<>();
    if (bytes == null) {
      return timeline;
    }
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, null);
    try {
      if (in.readInt() != FORMAT) {
        throw new SQLException("a stored timeline is damaged, or a newer Tachline wrote it.");
      }
      for (int runs = in.readInt(); runs > 0; runs--) {
        timeline.add(readRun(in));
      }
    } catch (IOException e) {
      throw new SQLException("a stored timeline is damaged.", e);
    }
    return timeline;
  }

  private static void write(ChunkRun run, BinaryEncoder out) throws IOException {
    out.writeInt(run.index());
    out.writeBoolean(run.timeMicros() != null);
    if (run.timeMicros() != null) {
      out.writeLong(run.timeMicros());
    }
    out.writeInt(run.gapsMicros().length);
    for (long gap : run.gapsMicros()) {
      out.writeLong(gap);
    }
    int[] counts = requireNonNullElse(run.counts(), new int[0]);
    out.writeInt(counts.length);
    for (int count : counts) {
      out.writeInt(count);
    }
  }

  private static ChunkRun readRun(BinaryDecoder in) throws IOException {
    int index = in.readInt();
    Long timeMicros = in.readBoolean() ? in.readLong() : null;
    long[] gapsMicros = new long[in.readInt()];
    for (int i = 0; i < gapsMicros.length; i++) {
      gapsMicros[i] = in.readLong();
    }
    int[] counts = new int[in.readInt()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = in.readInt();
    }
    return new ChunkRun(index, timeMicros, gapsMicros, counts.length == 0 ? null : counts);
  }
}
