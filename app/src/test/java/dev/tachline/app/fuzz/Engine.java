package dev.tachline.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.config.ConfigLoader;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.judge.Judge;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.assembly.MapRequestStore;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.join.Message;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.Merger;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.Codec;
import dev.tachline.schemas.wire.WireFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The join, the merge and the judge in memory. All that they pass on goes through its bytes. */
final class Engine implements PartitionJoin.Output, Merger.Output, Judge.Output {
  static final Policy POLICY =
      ConfigLoader.load(Seeds.FOLDER.resolve("policy.yaml"), Map.of()).policy();
  static final WireFormat WIRE = WireFormat.connect(LocalSchemaRegistry.inMemory(), Topics.DEFAULT);

  private final MapRequestStore store = new MapRequestStore();
  final PartitionJoin join =
      new PartitionJoin(
          POLICY,
          AlertRules.DEFAULT,
          0,
          1,
          new PartitionJoin.Memory(() -> 1L << 28, 1L << 26),
          store,
          this);
  final Merger merger = new Merger(0, 1, 1L << 26, this);
  final Judge judge = new Judge(POLICY, AlertRules.DEFAULT, this);

  /** The values on the output topics. */
  final List<byte[]> published = new ArrayList<>();

  final List<byte[]> reports = new ArrayList<>();
  final List<byte[]> messages = new ArrayList<>();

  /** The sum of the windows. */
  final Summary total = new Summary();

  private long nowMicros = Seeds.NOW_MICROS;

  void accept(Event event) {
    join.accept(event, nowMicros);
  }

  /** Each heartbeat is 3 s after the one before. */
  void beat(int times) {
    for (int i = 0; i < times; i++) {
      nowMicros += 3_000_000;
      join.advance(0, nowMicros, true);
    }
  }

  List<Journaled> states() {
    return List.of(join, merger, judge);
  }

  static byte[] snapshot(Journaled state) {
    var out = new StateWriter();
    state.writeSnapshot(out);
    return out.toBytes();
  }

  /** As after a crash: only what was saved is left. */
  Engine restarted() {
    var next = new Engine();
    next.nowMicros = nowMicros;
    next.store.entries.putAll(store.entries);
    next.total.merge(total);
    for (int i = 0; i < states().size(); i++) {
      next.states().get(i).restore(snapshot(states().get(i)));
    }
    return next;
  }

  private <T> T publish(Codec<T> codec, T value) {
    byte[] bytes = codec.encode(value);
    assertThat(bytes.length).as("the size of a Kafka record").isLessThan(1 << 20);
    published.add(bytes);
    return codec.decode(bytes);
  }

  @Override
  public void request(RequestRecord record) {
    publish(WIRE.requests(), record);
  }

  @Override
  public void lateStages(LateStages stages) {
    publish(WIRE.lateStages(), stages);
  }

  @Override
  public void usage(UsagePart part) {
    publish(WIRE.usage(), part);
  }

  @Override
  public void alert(Alert alert) {
    publish(WIRE.alerts(), alert);
  }

  @Override
  public void window(WindowPart part) {
    Summary summary = publish(WIRE.windows(), part).summary();
    if (part.key().scope() == WindowKey.Scope.TENANT) {
      total.merge(summary);
    }
  }

  @Override
  public void progress(Progress progress) {
    messages.add(new Message.Totals(progress).encode());
    merger.advance(0, publish(WIRE.progress(), progress).clockMicros());
  }

  @Override
  public void partial(Partial partial) {
    byte[] bytes = new Message.Share(partial).encode();
    messages.add(bytes);
    merger.add(((Message.Share) Message.decode(bytes)).partial());
  }

  @Override
  public void report(Report report) {
    reports.add(report.encode());
    judge.add(Report.decode(report.encode()), nowMicros);
  }

  @Override
  public void spilled() {}

  @Override
  public void evicted(int requests) {}

  @Override
  public void overflowed() {}
}
