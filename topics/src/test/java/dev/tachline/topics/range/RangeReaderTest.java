package dev.tachline.topics.range;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

class RangeReaderTest {
  private static final List<Long> START = List.of(0L, 0L, 0L);

  /** The append times in each partition. The last of the second is past the range. */
  private static final long[][] TIMES = {{10, 40, 50, 60}, {20, 30, 70, 80}, {}};

  private static final Range RANGE = new Range(START, START, List.of(4L, 3L, 0L), 75_000);

  @Test
  void partitionsAreMergedByAppendTimeHoweverTheyAreFetched() {
    try (RangeReader reader = readerAt(START)) {
      assertThat(take(reader, 99)).containsExactly(10L, 20L, 30L, 40L, 50L, 60L, 70L);
    }
  }

  @Test
  void anotherReaderGoesOnAfterWhatWasGivenNotAfterWhatWasFetched() {
    try (RangeReader first = readerAt(START)) {
      assertThat(take(first, 3)).containsExactly(10L, 20L, 30L);
      try (RangeReader second = readerAt(first.nextOffsets())) {
        assertThat(take(second, 99)).containsExactly(40L, 50L, 60L, 70L);
      }
    }
  }

  private static List<Long> take(RangeReader reader, int most) {
    List<Long> times = new ArrayList<>();
    for (int round = 0; round < 100 && times.size() < most && !reader.isAtEnd(); round++) {
      Optional.ofNullable(reader.next()).ifPresent(record -> times.add(record.timestamp()));
    }
    assertThat(reader.isAtEnd()).isEqualTo(times.size() < most);
    return times;
  }

  /** The second partition's records come three polls after the first's. */
  private static RangeReader readerAt(List<Long> offsets) {
    MockConsumer<byte[], byte[]> log = new MockConsumer<>("earliest");
    log.schedulePollTask(() -> append(log, 0));
    log.scheduleNopPollTask();
    log.scheduleNopPollTask();
    log.schedulePollTask(() -> append(log, 1));
    return new RangeReader(log, "events", RANGE, offsets);
  }

  private static void append(MockConsumer<byte[], byte[]> log, int partition) {
    for (int offset = 0; offset < TIMES[partition].length; offset++) {
      log.addRecord(
          new ConsumerRecord<>(
              "events",
              partition,
              offset,
              TIMES[partition][offset],
              TimestampType.LOG_APPEND_TIME,
              0,
              0,
              null,
              null,
              new RecordHeaders(),
              Optional.empty()));
    }
  }
}
