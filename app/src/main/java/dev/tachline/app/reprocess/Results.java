package dev.tachline.app.reprocess;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Tally;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.range.LogReader;
import dev.tachline.topics.range.Range;
import dev.tachline.topics.range.RangeTotals;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Follows what the topology has committed, in this run or an earlier one. */
final class Results implements AutoCloseable {
  private final Job job;
  private final Range range;
  private final WireFormat wire;
  private final LogReader log;
  private final Map<Integer, Progress> latest = new HashMap<>();

  Results(Job job, Range range, WireFormat wire) {
    this.job = job;
    this.range = range;
    this.wire = wire;
    this.log = new LogReader(job.kafka(), job.output().progress());
  }

  /** The time that all results have reached; empty until every partition has some. */
  Optional<Instant> clock() {
    log.readOn(
        value -> {
          Progress progress = wire.progress().decode(value);
          latest.put(progress.partition(), progress);
        });
    return latest.values().stream()
        .map(progress -> Micros.toInstant(progress.clockMicros()))
        .min(Instant::compareTo)
        .filter(slowest -> latest.size() == range.partitions());
  }

  /** Only each partition's last progress record has the clock of the range's end. */
  boolean areComplete() {
    return clock().filter(clock -> Micros.of(clock) >= range.endMicros()).isPresent();
  }

  /** Call it once they are complete. */
  RangeTotals totals() {
    AtomicLong cut = new AtomicLong();
    try (LogReader letters = new LogReader(job.kafka(), job.output().deadLetters())) {
      letters.readOn(
          value -> cut.addAndGet(wire.deadLetters().decode(value).fault() == Fault.CUT ? 1 : 0));
    }
    return new RangeTotals(
        latest.values().stream().map(Progress::events).reduce(Tally.ZERO, Tally::plus), cut.get());
  }

  @Override
  public void close() {
    log.close();
  }
}
