package dev.tachline.app.alerts;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.judge.Judge;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.assembly.MapRequestStore;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The joins, the judge and the routing board in memory, on a clock that a test moves. Reports pass
 * through their bytes, and a restart keeps only the journals.
 */
final class Rig implements PartitionJoin.Output, Judge.Output {
  static final long SECOND = 1_000_000;
  static final Instant START = Instant.parse("2026-03-02T10:00:00Z");
  private static final int PARTITIONS = 2;

  final List<Alert> alerts = new ArrayList<>();
  final RoutingRoute routing = new RoutingRoute();

  /** How far the real time is ahead of the log's. A backlog shrinks it by a second each second. */
  long behindMicros;

  int overflows;
  private final PolicySource policy;
  private final MapRequestStore store = new MapRequestStore();
  private final List<PartitionJoin> joins = new ArrayList<>();
  private final Map<Integer, List<byte[]>> journals = new HashMap<>();
  private AlertRules rules;
  private Judge judge;
  private long nowMicros = Micros.of(START);
  private boolean catchingUp;
  private boolean journaled = true;
  private int requests;
  private int beatSeconds = 1;

  Rig() {
    this(Policy.DEFAULT, AlertRules.DEFAULT);
  }

  Rig(PolicySource policy, AlertRules rules) {
    this.policy = policy;
    this.rules = rules;
    rebuild();
    run(1);
  }

  /** For long runs that never restart. */
  Rig withoutJournal() {
    journaled = false;
    return this;
  }

  /** Fewer heartbeats make a long run cheaper. Up to 3 s apart, they leave no hole. */
  Rig beatingEvery(int seconds) {
    beatSeconds = seconds;
    return this;
  }

  long now() {
    return nowMicros;
  }

  /** Seconds from the start. */
  static long secondsAt(long micros) {
    return (micros - Micros.of(START)) / SECOND;
  }

  /** Appends the event half-way to the next heartbeat. */
  void send(Event event) {
    joins
        .get(Math.floorMod(event.requestId().hashCode(), PARTITIONS))
        .accept(event, nowMicros + SECOND / 2);
  }

  String nextId() {
    return "r" + requests++;
  }

  /** Whole requests that finish at a time, one second after their first token. */
  void finish(int count, Attribution whose, long ttftMillis, long finishMicros) {
    for (int i = 0; i < count; i++) {
      send(Requests.whole(nextId(), whose, ttftMillis, finishMicros));
    }
  }

  void finish(int count, Attribution whose, long ttftMillis) {
    finish(count, whose, ttftMillis, nowMicros);
  }

  /** Starts requests, and gives their ids. */
  List<String> open(int count, Attribution whose, long arrivalMicros) {
    List<String> ids = Stream.generate(this::nextId).limit(count).toList();
    ids.forEach(id -> send(Requests.start(id, whose, arrivalMicros)));
    return ids;
  }

  void run(int seconds) {
    run(seconds, () -> {});
  }

  void run(int seconds, Runnable eachSecond) {
    for (int i = 0; i < seconds; i++) {
      eachSecond.run();
      nowMicros += SECOND;
      behindMicros -= catchingUp && behindMicros > 0 ? SECOND : 0;
      for (int source = 0; source < PARTITIONS && nowMicros / SECOND % beatSeconds == 0; source++) {
        for (PartitionJoin join : joins) {
          join.advance(source, nowMicros, true);
        }
      }
      if (journaled || nowMicros % (600 * SECOND) == 0) {
        commit(!journaled);
      }
    }
  }

  /** The next seconds of the log are a backlog, which is read in no time. */
  void fallBehind(int seconds) {
    behindMicros = seconds * SECOND;
    catchingUp = true;
  }

  /** Time passes with nothing appended, not even a heartbeat. */
  void skip(Duration hole) {
    nowMicros += Micros.of(hole);
  }

  void restart(boolean fromSnapshot) {
    commit(fromSnapshot);
    rebuild();
  }

  void restartWith(AlertRules changed) {
    rules = changed;
    restart(false);
  }

  /** Each record so far, as in "firing hung_requests". */
  List<String> news() {
    return alerts.stream().map(alert -> alert.state() + " " + alert.kind().key()).toList();
  }

  private void commit(boolean snapshot) {
    List<Journaled> states = states();
    for (int i = 0; i < states.size(); i++) {
      StateWriter out = new StateWriter();
      if (snapshot) {
        journals.remove(i);
        states.get(i).writeSnapshot(out);
      } else {
        states.get(i).writeChanges(out);
      }
      journals.computeIfAbsent(i, absent -> new ArrayList<>()).add(out.toBytes());
    }
  }

  private void rebuild() {
    joins.clear();
    PartitionJoin.Memory memory = new PartitionJoin.Memory(() -> 1L << 28, 1L << 26);
    for (int partition = 0; partition < PARTITIONS; partition++) {
      joins.add(new PartitionJoin(policy, rules, partition, PARTITIONS, memory, store, this));
    }
    judge = new Judge(policy, rules, this);
    journals.forEach(
        (i, entries) -> entries.forEach(entry -> states().get(i).replay(new StateReader(entry))));
  }

  private List<Journaled> states() {
    return Stream.<Journaled>concat(joins.stream(), Stream.of(judge)).toList();
  }

  @Override
  public void report(Report report) {
    if (journaled) {
      byte[] bytes = report.encode();
      routing.add(bytes);
      judge.add(Report.decode(bytes), nowMicros + behindMicros);
    } else {
      judge.add(report, nowMicros + behindMicros);
    }
  }

  @Override
  public void alert(Alert alert) {
    alerts.add(alert);
  }

  @Override
  public void overflowed() {
    overflows++;
  }

  @Override
  public void request(RequestRecord record) {}

  @Override
  public void lateStages(LateStages stages) {}

  @Override
  public void progress(Progress progress) {}

  @Override
  public void partial(Partial partial) {}

  @Override
  public void usage(UsagePart part) {}

  @Override
  public void spilled() {}

  @Override
  public void evicted(int count) {}
}
