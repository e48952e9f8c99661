package dev.tachline.core.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.Events;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.report.Census;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.assembly.MapRequestStore;
import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.routing.RoutingBoard;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Count;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegroupingTest implements JoinTask.Output {
  private static final List<Events> REQUESTS =
      IntStream.range(0, 40).mapToObj(n -> new Events("r" + n)).toList();

  private final List<RequestRecord> records = new ArrayList<>();
  private final List<Partial> shares = new ArrayList<>();
  private final RoutingBoard board = new RoutingBoard();
  private List<JoinTask> tasks = List.of(task(0, 2), task(1, 2));
  private long nowMicros = Events.ARRIVAL;

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 7})
  void aRequestThatIsOpenAcrossTheChangeIsOneWholeRecord(int partitions) {
    run(1);
    REQUESTS.forEach(request -> accept(request.start(), request.tokens(0, 100, 20)));
    run(1);

    growTo(partitions);
    REQUESTS.forEach(request -> accept(request.tokens(2, 150), request.end(150, 3)));
    run(20);

    assertThat(records)
        .hasSize(40)
        .allMatch(record -> record.status() == Status.OK && !record.flags().incomplete());
    assertThat(List.of(count(Count.ARRIVALS), count(Count.OK))).containsExactly(40L, 40L);
    assertThat(tasks.stream().mapToLong(task -> task.join().progress().events().read()).sum())
        .isEqualTo(160);
    assertThat(board.clockMicros()).isEqualTo(nowMicros);
  }

  @Test
  void aRequestThatMovedTimesOutAfterTenMinutesInAll() {
    run(1);
    REQUESTS.forEach(request -> accept(request.start()));
    run(400);

    growTo(3);

    run(199);
    assertThat(records).isEmpty();
    run(1);
    assertThat(records).hasSize(40).allMatch(record -> record.status() == Status.LOST);
  }

  @Test
  void aTaskRefusesStateThatWasNotRegrouped() {
    assertThatThrownBy(() -> task(0, 3).restore(snapshot(tasks.get(0))))
        .hasMessageContaining("has 3 partitions, but the saved state is for 2");
  }

  private void growTo(int partitions) {
    Regrouping regrouping = new Regrouping(partitions);
    IntStream.range(0, partitions).forEach(each -> regrouping.survey(saved(each, partitions)));
    List<JoinTask> grown = new ArrayList<>();
    for (int partition = 0; partition < partitions; partition++) {
      SavedJoin saved = saved(partition, partitions);
      regrouping.fit(saved);
      grown.add(task(partition, partitions));
      grown.get(partition).restore(snapshot(saved));
    }
    tasks = grown;
  }

  private SavedJoin saved(int partition, int partitions) {
    SavedJoin saved = new SavedJoin(Policy.DEFAULT, AlertRules.DEFAULT, partition, partitions);
    if (partition < tasks.size()) {
      saved.restore(snapshot(tasks.get(partition)));
    }
    return saved;
  }

  private static byte[] snapshot(Journaled state) {
    StateWriter out = new StateWriter();
    state.writeSnapshot(out);
    return out.toBytes();
  }

  private JoinTask task(int partition, int partitions) {
    return new JoinTask(
        Policy.DEFAULT,
        AlertRules.DEFAULT,
        new EventsTopic("events", partitions, delivery -> null, key -> 0, each -> 0),
        partition,
        new PartitionJoin.Memory(() -> 1 << 24, 1 << 24),
        new MapRequestStore(),
        (horizon, expired) -> {},
        this);
  }

  private void accept(Event... events) {
    for (Event event : events) {
      int home = RequestHash.of(event.requestId()).partitionAmong(tasks.size());
      tasks.get(home).join().accept(event, nowMicros);
    }
  }

  private void run(int seconds) {
    for (int second = 0; second < seconds; second++) {
      nowMicros += 1_000_000;
      for (int source = 0; source < tasks.size(); source++) {
        Message tick = new Message.Tick(source, nowMicros, true);
        tasks.forEach(task -> task.message(tick));
      }
    }
  }

  private long count(Count counter) {
    return shares.stream()
        .filter(share -> share.key().scope() == WindowKey.Scope.TENANT)
        .mapToLong(share -> share.summary().count(counter))
        .sum();
  }

  @Override
  public void request(RequestRecord record) {
    records.add(record);
  }

  @Override
  public void partial(Partial partial) {
    shares.add(partial);
  }

  @Override
  public void report(Report report) {
    if (report instanceof Census) {
      board.add(report);
    }
  }

  @Override
  public void deadLetter(DeadLetter letter) {}

  @Override
  public void reroute(byte[] requestId, Delivery delivery) {}

  @Override
  public void broadcast(Message.Tick tick) {}

  @Override
  public void lateStages(LateStages stages) {}

  @Override
  public void progress(Progress progress) {}

  @Override
  public void evicted(int requests) {}

  @Override
  public void usage(UsagePart part) {}

  @Override
  public void spilled() {}
}
