package dev.tachline.topics.range;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads a range from all partitions in the order of append times, which is the order that a live
 * pipeline saw. A partition that was read ahead would bring in pieces that had come too late.
 */
public final class RangeReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  private final Consumer<byte[], byte[]> log;
  private final List<Lane> lanes = new ArrayList<>();

  private static final class Lane {
    private final TopicPartition partition;
    private final long stopOffset;
    private final Queue<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();
    private long nextOffset;
    private boolean allFetched;

    Lane(TopicPartition partition, long nextOffset, long stopOffset) {
      this.partition = partition;
      this.nextOffset = nextOffset;
      this.stopOffset = stopOffset;
      this.allFetched = nextOffset >= stopOffset;
    }

    boolean isStarved() {
      return fetched.isEmpty() && !allFetched;
    }
  }

  /** Begins at {@code nextOffsets}: the range's lead, or where another reader had got to. */
  public RangeReader(Map<String, String> kafka, String topic, Range range, List<Long> nextOffsets) {
    this(LogReader.consumer(kafka), topic, range, nextOffsets);
  }

  RangeReader(Consumer<byte[], byte[]> log, String topic, Range range, List<Long> nextOffsets) {
    this.log = log;
    for (int p = 0; p < range.partitions(); p++) {
      lanes.add(
          new Lane(new TopicPartition(topic, p), nextOffsets.get(p), range.stopOffsets().get(p)));
    }
    log.assign(lanes.stream().map(lane -> lane.partition).toList());
    lanes.forEach(lane -> log.seek(lane.partition, lane.nextOffset));
  }

  /** The next record. Null at the end, and after a short wait in which it did not come. */
  public @Nullable ConsumerRecord<byte[], byte[]> next() {
    Lane earliest = null;
    for (Lane lane : lanes) {
      if (lane.isStarved()) {
        fetch();
        return null;
      }
      if (!lane.fetched.isEmpty()
          && (earliest == null
              || lane.fetched.element().timestamp() < earliest.fetched.element().timestamp())) {
        earliest = lane;
      }
    }
    if (earliest == null) {
      return null;
    }
    earliest.nextOffset = earliest.fetched.element().offset() + 1;
    return earliest.fetched.remove();
  }

  public boolean isAtEnd() {
    return lanes.stream().allMatch(lane -> lane.allFetched && lane.fetched.isEmpty());
  }

  /** For each partition, the offset after the last record that was given. */
  public List<Long> nextOffsets() {
    return lanes.stream().map(lane -> lane.nextOffset).toList();
  }

  /** Only for the partitions that have run dry, so that none piles up on the heap. */
  private void fetch() {
    List<Lane> starved = lanes.stream().filter(Lane::isStarved).toList();
    log.pause(log.assignment());
    log.resume(starved.stream().map(lane -> lane.partition).toList());
    ConsumerRecords<byte[], byte[]> polled = log.poll(POLL);
    for (Lane lane : starved) {
      for (ConsumerRecord<byte[], byte[]> record : polled.records(lane.partition)) {
        if (record.offset() < lane.stopOffset) {
          lane.fetched.add(record);
        }
      }
      // The range can end in a transaction's marker, which no poll returns.
      lane.allFetched = log.position(lane.partition) >= lane.stopOffset;
    }
  }

  @Override
  public void close() {
    log.close();
  }
}
