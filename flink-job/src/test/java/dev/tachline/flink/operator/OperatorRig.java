package dev.tachline.flink.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Tally;
import dev.tachline.core.join.Delivery;
import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.plan.Services;
import dev.tachline.flink.settings.ShippedConfig;
import dev.tachline.flink.state.HarnessRocksDb;
import dev.tachline.flink.state.PartitionKeys;
import dev.tachline.flink.types.Arrival;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.flink.types.OutgoingSerializer;
import dev.tachline.flink.types.Parcel;
import dev.tachline.flink.types.ParcelSerializer;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.Codec;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.Destination;
import dev.tachline.topics.range.Range;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.apache.flink.util.IOUtils;
import org.apache.kafka.common.utils.Utils;

/** The intake, the joins and a merge in Flink's test harness, wired by hand over two partitions. */
final class OperatorRig implements AutoCloseable {
  static final int PARTITIONS = 2;
  static final long BEGIN_MICROS = 1_772_445_600_000_000L;
  static final WireFormat WIRE = WireFormat.connect(LocalSchemaRegistry.inMemory(), Topics.DEFAULT);

  private final Plan plan;
  private final long[] offsets = new long[PARTITIONS];
  private final OneInputStreamOperatorTestHarness<Arrival, Parcel> intake;
  private final OneInputStreamOperatorTestHarness<Parcel, Outgoing> merge;
  private final List<OneInputStreamOperatorTestHarness<Parcel, Outgoing>> joins = new ArrayList<>();
  private final List<Outgoing> sunk = new ArrayList<>();
  private long nowMicros = BEGIN_MICROS;

  OperatorRig(Range range) throws Exception {
    plan =
        new Plan(
            new Services(ShippedConfig.DEFAULT, "127.0.0.1:0", URI.create("http://127.0.0.1:0")),
            "tachline",
            "tachline",
            range == null ? List.of(0L, 0L) : range.firstOffsets(),
            range,
            null,
            "tag",
            Duration.ofMinutes(15));
    intake =
        new OneInputStreamOperatorTestHarness<>(
            new Operators.Factory<>(
                IntakeOperator.class, given -> new IntakeOperator(given, wiring())),
            1,
            1,
            0);
    intake.setup(new ParcelSerializer());
    intake.open();
    merge =
        keyed(
            new Operators.Factory<>(
                MergeOperator.class, given -> new MergeOperator(given, wiring())),
            1,
            0);
    merge.open();
    joins.add(join(1, 0));
    joins.get(0).open();
  }

  static int homeOf(String requestId) {
    return Utils.toPositive(Utils.murmur2(requestId.getBytes(UTF_8))) % PARTITIONS;
  }

  void append(Event event) throws Exception {
    append(homeOf(event.requestId()), WIRE.encodeEvent(event));
  }

  void append(int partition, byte[] value) throws Exception {
    Delivery delivery = new Delivery(partition, offsets[partition]++, nowMicros, value, null);
    intake.processElement(new Arrival(delivery, null), 0);
  }

  /** Lets the seconds pass, with their heartbeats. */
  void run(int seconds) throws Exception {
    run(seconds, PARTITIONS);
  }

  /** The same while the topic has only this many partitions. */
  void run(int seconds, int partitions) throws Exception {
    for (int second = 0; second < seconds; second++) {
      nowMicros += 1_000_000;
      for (int partition = 0; partition < partitions; partition++) {
        append(partition, WIRE.encodeEvent(new Event.Heartbeat(nowMicros)));
      }
    }
    deliver();
  }

  /** Takes a checkpoint, and restores the joins from it at this parallelism. */
  void restoreJoins(int parallelism) throws Exception {
    intake.prepareSnapshotPreBarrier(1);
    deliver();
    List<OperatorSubtaskState> states = new ArrayList<>();
    for (var join : joins) {
      join.prepareSnapshotPreBarrier(1);
      states.add(join.snapshot(1, 1));
    }
    deliver();
    OperatorSubtaskState all =
        AbstractStreamOperatorTestHarness.repackageState(
            states.toArray(OperatorSubtaskState[]::new));
    IOUtils.closeAll(joins);
    joins.clear();
    for (int index = 0; index < parallelism; index++) {
      var join = join(parallelism, index);
      join.initializeState(
          AbstractStreamOperatorTestHarness.repartitionOperatorState(
              all, PARTITIONS, states.size(), parallelism, index));
      join.open();
      joins.add(join);
    }
  }

  void endInput() throws Exception {
    intake.getOperator().finish();
    deliver();
    for (var join : joins) {
      join.endInput();
    }
    deliver();
  }

  <T> List<T> published(Destination destination, Codec<T> codec) {
    return sunk.stream()
        .flatMap(
            each ->
                each instanceof Outgoing.Entry entry && entry.destination() == destination
                    ? Stream.of(codec.decode(entry.value()))
                    : Stream.empty())
        .toList();
  }

  /** The latest totals of each partition. */
  Collection<Progress> progress() {
    Map<Integer, Progress> latest = new HashMap<>();
    published(Destination.PROGRESS, WIRE.progress())
        .forEach(each -> latest.put(each.partition(), each));
    return latest.values();
  }

  Tally tally() {
    return progress().stream().map(Progress::events).reduce(Tally.ZERO, Tally::plus);
  }

  List<Outgoing> sunk() {
    return sunk;
  }

  private void deliver() throws Exception {
    for (Parcel parcel : take(intake)) {
      joins.get(parcel.partition() * joins.size() / PARTITIONS).processElement(parcel, 0);
    }
    for (var join : joins) {
      sunk.addAll(take(join));
      Queue<StreamRecord<Parcel>> shares = join.getSideOutput(Operators.SHARES);
      while (shares != null && !shares.isEmpty()) {
        merge.processElement(shares.remove());
      }
    }
    sunk.addAll(take(merge));
  }

  private static <T> List<T> take(AbstractStreamOperatorTestHarness<T> harness) {
    List<T> values = harness.extractOutputValues();
    harness.getOutput().clear();
    return values;
  }

  private Wiring wiring() {
    return new Wiring(plan, WIRE);
  }

  private OneInputStreamOperatorTestHarness<Parcel, Outgoing> join(int parallelism, int index)
      throws Exception {
    return keyed(
        new Operators.Factory<>(JoinOperator.class, given -> new JoinOperator(given, wiring())),
        parallelism,
        index);
  }

  private static OneInputStreamOperatorTestHarness<Parcel, Outgoing> keyed(
      Operators.Factory<Parcel, Outgoing> operator, int parallelism, int index) throws Exception {
    var harness =
        new KeyedOneInputStreamOperatorTestHarness<Integer, Parcel, Outgoing>(
            operator, new PartitionKeys(PARTITIONS), Types.INT, PARTITIONS, parallelism, index);
    harness.setStateBackend(HarnessRocksDb.create());
    harness.setup(new OutgoingSerializer());
    return harness;
  }

  @Override
  public void close() {
    IOUtils.closeAllQuietly(intake, merge);
    IOUtils.closeAllQuietly(joins);
  }
}
