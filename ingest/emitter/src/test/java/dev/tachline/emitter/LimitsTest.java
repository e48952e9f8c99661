package dev.tachline.emitter;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tachline.core.event.Event;
import dev.tachline.core.request.RequestRecord;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the emitter costs its host, and what gives way at each of its bounds. */
class LimitsTest extends FileFixture {
  private final List<Event> collected = new ArrayList<>();

  @Test
  void aTokenAllocatesNothingOnceWarm() throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = -1;
    for (int round = 0; round < 3; round++) {
      Generation generation = emitter.request("m").start();
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 50_000; i++) {
        generation.token();
        generation.chunk(2);
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
      generation.finish();
      flushed();
    }

    assertThat(allocated).isZero();
    assertThat(Records.count(meters, "events.dropped")).isZero();
  }

  @Test
  void chunksThatFindNoRoomLoseTheirTimingButNotTheirCount() throws IOException {
    reopen(builder().bufferBytes(64 * 1024).batchInterval(Duration.ofHours(1)));
    Generation generation = emitter.request("m").start(zero);
    IntStream.range(0, 5000).forEach(i -> generation.chunk(1, zero + i * 1000L));
    flushed();
    generation.chunk(1, zero + 900 * MILLI);
    generation.finish();

    RequestRecord record = onlyRecord();

    assertThat(record.tokens().output()).isEqualTo(5001);
    assertThat(record.flags().incomplete()).isTrue();
    assertThat(record.latency().maxGapMicros()).as("no gap across the hole").isEqualTo(1);
    assertThat(Records.count(meters, "events.dropped", "type", "tokens")).isEqualTo(1);
  }

  @Test
  void anAnswerPastThePipelinesLimitIsStillBilled() {
    OpenGenerations open = open(10);
    Collector collector = collector(open);
    Generation generation = new Arrival(open, "m").start(zero);
    for (int i = 0; i < 4_000_100; i++) {
      generation.chunk(1, zero);
      if (i % 10_000 == 0) {
        collector.collectAll();
        collected.clear();
      }
    }
    generation.finish();
    collector.collectAll();

    Event.End end = (Event.End) collected.get(collected.size() - 1);
    assertThat(end.chunks()).isEqualTo(4_000_000);
    assertThat(end.outcome().tokens().output()).isEqualTo(4_000_100);
    assertThat(Records.count(meters, "events.dropped")).isZero();
  }

  @Test
  void aForgottenRequestIsLetGoAndStillBilledIfItFinishes() {
    OpenGenerations open = open(10);
    Collector collector = collector(open);
    Generation generation = new Arrival(open, "m").start();

    collector.collect(true, false, System.nanoTime() + Duration.ofMinutes(59).toNanos());
    assertThat(open.size()).isEqualTo(1);
    collector.collect(true, false, System.nanoTime() + Duration.ofMinutes(61).toNanos());
    assertThat(open.size()).isZero();
    generation.token();
    generation.finish();
    collector.collectAll();

    assertThat(Records.of(collected))
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.status().key()).isEqualTo("ok");
              assertThat(record.flags().incomplete()).isFalse();
            });
  }

  @Test
  void requestsThatNeverFinishLeaveRoomForThoseThatDo() {
    OpenGenerations open = open(10);
    IntStream.range(0, 50).forEach(i -> new Arrival(open, "leaked").start());
    Generation generation = new Arrival(open, "m").start();
    generation.chunk(6);
    generation.finish();

    assertThat(open.size()).isEqualTo(10);
    collector(open).collectAll();
    assertThat(Records.of(collected))
        .filteredOn(record -> record.identity().model().equals("m"))
        .extracting(record -> record.tokens().output())
        .containsExactly(6L);
  }

  private OpenGenerations open(int limit) {
    return new OpenGenerations(limit, new BlockPool(1 << 20), new Meters(meters));
  }

  private Collector collector(OpenGenerations open) {
    Settings settings = new Settings(null, Map.of(), 0, PATIENCE, PATIENCE, PATIENCE);
    return new Collector(open, collected::addAll, settings);
  }
}
