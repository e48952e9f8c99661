package dev.tachline.schemas.wire;

import dev.tachline.core.request.ChunkRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A request record's timeline, cut so that no answer makes a record too big for Kafka. */
final class TimelineLayout {
  /** With every other field at its limit, a record stays under 512 KiB. */
  private static final int MAX_BYTES = 384 * 1024;

  /** The most that a run takes besides its gaps and its later counts. */
  private static final int RUN_BYTES = 32;

  /** A gap takes at most ten bytes, and a count five. */
  private static final int ALWAYS_FITTING_CHUNKS = (MAX_BYTES - RUN_BYTES) / 15;

  private TimelineLayout() {}

  static void write(AvroOutput out, List<ChunkRun> timeline) throws IOException {
    if (timeline.size() == 1 && timeline.get(0).chunks() <= ALWAYS_FITTING_CHUNKS) {
      out.list(timeline, TimelineLayout::writeRun);
      out.flag(false);
      return;
    }
    List<ChunkRun> kept = new ArrayList<>(1);
    int room = MAX_BYTES;
    boolean truncated = false;
    for (int i = 0; i < timeline.size() && !truncated; i++) {
      ChunkRun run = timeline.get(i);
      long[] gaps = run.gapsMicros();
      int[] counts = run.counts();
      room -= RUN_BYTES;
      if (room < 0) {
        truncated = true;
        break;
      }
      int fitting = 0;
      while (fitting < gaps.length) {
        room -= size(gaps[fitting]) + (counts == null ? 0 : size(counts[fitting + 1]));
        if (room < 0) {
          truncated = true;
          break;
        }
        fitting++;
      }
      kept.add(truncated ? beginning(run, fitting) : run);
    }
    out.list(kept, TimelineLayout::writeRun);
    out.flag(truncated);
  }

  static List<ChunkRun> read(AvroInput in) throws IOException {
    List<ChunkRun> timeline = in.list(TimelineLayout::readRun);
    in.flag();
    return timeline;
  }

  private static ChunkRun beginning(ChunkRun run, int gaps) {
    int[] counts = run.counts();
    return new ChunkRun(
        run.index(),
        run.timeMicros(),
        Arrays.copyOf(run.gapsMicros(), gaps),
        counts == null ? null : Arrays.copyOf(counts, gaps + 1));
  }

  private static void writeRun(AvroOutput out, ChunkRun run) throws IOException {
    out.number(run.index());
    out.optionalNumber(run.timeMicros());
    out.longs(run.gapsMicros());
    out.optional(run.counts(), AvroOutput::ints);
  }

  private static ChunkRun readRun(AvroInput in) throws IOException {
    return new ChunkRun(
        in.integer(), in.optionalNumber(), in.longs(), in.present() ? in.ints() : null);
  }

  /** Avro spends a byte on every seven bits of a zigzag number. */
  private static int size(long value) {
    long zigzag = (value << 1) ^ (value >> 63);
    return (70 - Long.numberOfLeadingZeros(zigzag | 1)) / 7;
  }
}
