package dev.tachline.core.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.Events;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Answers whose chunks come in any order, against a map from position to the first copy. */
class HolesTest implements LiveAssembler.Listener {
  private static final Events R = new Events("r");

  private final MapRequestStore store = new MapRequestStore();
  private final List<byte[]> journal = new ArrayList<>();
  private final List<RequestRecord> records = new ArrayList<>();
  private final NavigableMap<Integer, Chunk> expected = new TreeMap<>();
  private int limit = Integer.MAX_VALUE;
  private int evicted;
  private long maxBytes = Long.MAX_VALUE;
  private LiveAssembler assembler = started();

  private record Chunk(long timeMicros, int count) {}

  @Test
  void theFirstCopyOfEachPositionWinsAcrossSavesAndRestarts() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      store.entries.clear();
      journal.clear();
      expected.clear();
      records.clear();
      limit = Integer.MAX_VALUE;
      maxBytes = random.nextBoolean() ? Long.MAX_VALUE : 1000;
      assembler = started();
      int next = 0;
      for (int step = 0; step < 60; step++) {
        int index = random.nextInt(3) == 0 ? random.nextInt(500) : next;
        int chunks = 1 + random.nextInt(40);
        next = index == next ? next + chunks : next;
        add(index, chunks, random);
        if (step == seed % 70) {
          end(1 + random.nextInt(700));
        }
        if (random.nextInt(3) == 0) {
          save(random.nextInt(6) == 0);
          assembler = random.nextBoolean() ? started() : assembler;
        }
      }

      assertThat(closedChunks()).as("seed %d", seed).isEqualTo(expected);
    }
  }

  @Test
  void anAnswerFullOfHolesMovesOffTheHeapAndEvictsNoOther() {
    Random random = new Random(1);
    maxBytes = 1_000_000;
    assembler.accept(new Events("other").start(), Events.ARRIVAL);
    for (int index = 1; index < 300_000; index += 2) {
      add(index, 1, random);
      if (index % 40_000 == 1) {
        save(false);
      }
    }
    save(false);
    assembler = started();
    add(0, 100, random);
    add(250_000, 100, random);
    save(false);
    assembler = started();
    end(280_001);

    assertThat(evicted).isZero();
    assertThat(store.entries).isNotEmpty();
    assertThat(closedChunks().equals(expected)).isTrue();
  }

  private void add(int index, int chunks, Random random) {
    long time = Events.ARRIVAL + random.nextInt(1_000_000);
    long[] gaps = random.longs(chunks - 1, 0, 1L << random.nextInt(28)).toArray();
    int[] counts = random.nextInt(5) == 0 ? random.ints(chunks, 0, 4).toArray() : null;
    Event event = new Event.Tokens(R.id(), time, index, gaps, counts);
    int before = expected.size();
    visit(new ChunkRun(index, time, gaps, counts), expected);

    boolean accepted = assembler.accept(event, Events.ARRIVAL) == Disposition.ACCEPTED;

    assertThat(accepted).isEqualTo(expected.size() > before);
  }

  private void end(int chunks) {
    limit = chunks;
    expected.tailMap(chunks).clear();
    assembler.accept(R.end(1, chunks), Events.ARRIVAL);
  }

  private void visit(ChunkRun run, Map<Integer, Chunk> into) {
    for (int i = 0; i < run.chunks() && run.index() + i < limit; i++) {
      Chunk chunk =
          new Chunk(run.timeMicrosAt(run.index() + i), run.counts() == null ? 1 : run.counts()[i]);
      into.putIfAbsent(run.index() + i, chunk);
    }
  }

  private Map<Integer, Chunk> closedChunks() {
    for (long second = 0; second <= 601; second++) {
      assembler.advanceTo(Events.ARRIVAL + second * 1_000_000);
    }
    limit = Integer.MAX_VALUE;
    Map<Integer, Chunk> chunks = new TreeMap<>();
    records.forEach(record -> record.timeline().forEach(run -> visit(run, chunks)));
    return chunks;
  }

  private void save(boolean snapshot) {
    StateWriter out = new StateWriter();
    if (snapshot) {
      journal.clear();
      assembler.writeSnapshot(out);
    } else {
      assembler.writeChanges(out);
    }
    journal.add(out.toBytes());
  }

  private LiveAssembler started() {
    LiveAssembler fresh = new LiveAssembler(Policy.DEFAULT, store, this, () -> maxBytes);
    journal.forEach(entry -> fresh.replay(new StateReader(entry)));
    return fresh;
  }

  @Override
  public void arrived(Identity identity, long arrivalMicros) {}

  @Override
  public void closed(RequestRecord record, Retraction lost) {
    records.add(record);
  }

  @Override
  public void staged(LateStages stages, StageSamples samples) {}

  @Override
  public void evicted(int requests) {
    evicted += requests;
  }
}
