package dev.tachline.app.reprocess;

import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.topics.range.LogReader;
import dev.tachline.topics.range.Offsets;
import dev.tachline.topics.range.Range;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a run set out to do, and how far its events have been fed to the topology. It is written in
 * the transaction that feeds them.
 *
 * @param id tells this run from an earlier one under the same prefix
 * @param terms see {@link Job#terms}
 * @param allFed the joins have also been told that the range is over
 */
record Bookmark(
    String id, Map<String, String> terms, Range range, List<Long> nextOffsets, boolean allFed) {
  static Bookmark atStart(Map<String, String> terms, Range range) {
    return new Bookmark(UUID.randomUUID().toString(), terms, range, range.leadOffsets(), false);
  }

  /** Null if no run has begun on the job's prefix. The topic must exist. */
  static @Nullable Bookmark read(Job job) {
    byte[] saved = LogReader.last(job.kafka(), job.output().bookmark());
    return saved == null ? null : decode(saved);
  }

  Bookmark at(List<Long> offsets, boolean end) {
    return new Bookmark(id, terms, range, offsets, end);
  }

  /** The names of the terms that differ from these, in order. */
  List<String> differences(Map<String, String> others) {
    return others.keySet().stream()
        .filter(name -> !Objects.equals(others.get(name), terms.get(name)))
        .sorted()
        .toList();
  }

  long percentFed() {
    long before = sum(range.leadOffsets());
    return allFed
        ? 100
        : 100 * (sum(nextOffsets) - before) / Math.max(1, sum(range.stopOffsets()) - before);
  }

  byte[] encode() {
    StateWriter out = new StateWriter();
    out.text(id);
    out.map(terms, out::text);
    Offsets.write(out, range.leadOffsets());
    Offsets.write(out, range.firstOffsets());
    Offsets.write(out, range.stopOffsets());
    out.number(range.endMicros());
    Offsets.write(out, nextOffsets);
    out.flag(allFed);
    return out.toBytes();
  }

  static Bookmark decode(byte[] bytes) {
    return StateReader.read(
        bytes,
        in ->
            new Bookmark(
                in.text(),
                in.map(in::text),
                new Range(Offsets.read(in), Offsets.read(in), Offsets.read(in), in.number()),
                Offsets.read(in),
                in.flag()));
  }

  private static long sum(List<Long> offsets) {
    return offsets.stream().mapToLong(Long::longValue).sum();
  }
}
