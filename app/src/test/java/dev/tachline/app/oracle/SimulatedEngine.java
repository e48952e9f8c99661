package dev.tachline.app.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.assembly.Disposition;
import dev.tachline.core.assembly.MapRequestStore;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.Merger;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowPart;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The live join and merge in memory, on a clock that a test moves, with restarts from journals. */
final class SimulatedEngine implements PartitionJoin.Output, Merger.Output {
  private static final int PARTITIONS = 3;

  final Published published = new Published();

  private Policy policy;
  private final long openBytes;
  private final long windowBytes;
  private final MapRequestStore store = new MapRequestStore();
  private final List<PartitionJoin> joins = new ArrayList<>();
  private final Map<Integer, List<byte[]>> journals = new HashMap<>();
  private Merger merger;
  private long nowMicros = Micros.of(Instant.parse("2026-03-02T10:00:00Z"));

  SimulatedEngine(Policy policy, long openBytes, long windowBytes) {
    this.openBytes = openBytes;
    this.policy = policy;
    this.windowBytes = windowBytes;
    restart();
    beat();
  }

  void send(Event event) {
    Disposition disposition =
        joins.get(Math.floorMod(event.requestId().hashCode(), PARTITIONS)).accept(event, nowMicros);
    assertThat(disposition).isNotEqualTo(Disposition.TOO_LATE);
  }

  void beat() {
    nowMicros += 1_000_000;
    for (int source = 0; source < PARTITIONS; source++) {
      for (PartitionJoin join : joins) {
        join.advance(source, nowMicros, true);
      }
    }
  }

  void run(int seconds) {
    for (int i = 0; i < seconds; i++) {
      beat();
    }
  }

  long nowMicros() {
    return nowMicros;
  }

  void setClockBy(Duration step) {
    nowMicros += Micros.of(step);
  }

  int storedEntries() {
    return store.entries.size();
  }

  void reload(Policy changed) {
    policy = changed;
  }

  void restartWith(Policy changed) {
    commit(false);
    policy = changed;
    restart();
  }

  void commit(boolean snapshot) {
    List<Journaled> states = states();
    for (int i = 0; i < states.size(); i++) {
      StateWriter out = new StateWriter();
      if (snapshot) {
        journals.remove(i);
        states.get(i).writeSnapshot(out);
      } else {
        states.get(i).writeChanges(out);
      }
      journals.computeIfAbsent(i, key -> new ArrayList<>()).add(out.toBytes());
    }
  }

  /** Forgets the heap, and keeps only what was committed. */
  void restart() {
    joins.clear();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      joins.add(
          new PartitionJoin(
              () -> policy,
              AlertRules.DEFAULT,
              partition,
              PARTITIONS,
              new PartitionJoin.Memory(() -> openBytes, windowBytes),
              store,
              this));
    }
    merger = new Merger(0, PARTITIONS, windowBytes, this);
    journals.forEach(
        (i, entries) -> entries.forEach(entry -> states().get(i).replay(new StateReader(entry))));
  }

  private List<Journaled> states() {
    return Stream.<Journaled>concat(joins.stream(), Stream.of(merger)).toList();
  }

  @Override
  public void request(RequestRecord record) {
    published.requests.add(record);
  }

  @Override
  public void report(Report report) {}

  @Override
  public void lateStages(LateStages stages) {}

  @Override
  public void progress(Progress progress) {
    published.progress.put(progress.partition(), progress);
    merger.advance(progress.partition(), progress.clockMicros());
  }

  @Override
  public void partial(Partial partial) {
    merger.add(partial);
  }

  @Override
  public void usage(UsagePart part) {
    published.usage.add(part);
  }

  @Override
  public void window(WindowPart part) {
    published.windows.add(part);
  }

  @Override
  public void spilled() {}

  @Override
  public void evicted(int requests) {
    throw new AssertionError("Moving chunks off the heap should have been enough.");
  }
}
