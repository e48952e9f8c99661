package dev.tachline.flink.operator;

import dev.tachline.core.join.JoinTask;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.state.Journaled;
import dev.tachline.flink.state.KeyedRequestStore;
import dev.tachline.flink.types.Outgoing;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Joins the events of this subtask's partitions. */
@SuppressWarnings("serial") // Made on the task manager, and never serialized.
final class JoinOperator extends JournaledOperator<Join> implements BoundedOneInput {
  /** The partitions that run in this JVM, which share a third of its heap for open requests. */
  private static final AtomicInteger NEIGHBOURS = new AtomicInteger();

  private final List<Join> joins = new ArrayList<>();
  private boolean ended;

  JoinOperator(StreamOperatorParameters<Outgoing> given, Wiring wiring) {
    super(given, wiring, wiring.plan().partitions());
  }

  @Override
  Join create(int partition) {
    long heapBytes = Runtime.getRuntime().maxMemory();
    KeyedRequestStore store = new KeyedRequestStore(getKeyedStateBackend());
    JoinTask task =
        new JoinTask(
            wiring.config().policy(),
            wiring.config().alerts().rules(),
            wiring.events(),
            partition,
            new PartitionJoin.Memory(
                () -> heapBytes / 3 / Math.max(1, NEIGHBOURS.get()),
                heapBytes / 10 / wiring.plan().partitions()),
            store,
            store,
            outlet);
    // Saved state, which is replayed next, overrides this.
    task.beginAt(wiring.plan().firstOffsets().get(partition));
    Join join = new Join(task, partition, wiring, getKeyedStateStore(), outlet);
    joins.add(join);
    NEIGHBOURS.incrementAndGet();
    return join;
  }

  @Override
  Journaled stateOf(Join join) {
    return join.task();
  }

  @Override
  public void open() throws Exception {
    super.open();
    forEachTask(Join::noteTotals);
    MetricGroup group = getMetricGroup().addGroup(Total.GROUP);
    for (Total total : Total.values()) {
      group.gauge(total.key(), () -> sum(total));
    }
    group.gauge(
        "clock_ms",
        () ->
            joins.stream().mapToLong(join -> join.progress().clockMicros() / 1000).min().orElse(0));
  }

  private long sum(Total total) {
    return joins.stream().mapToLong(join -> join.total(total)).sum();
  }

  @Override
  void apply(Join join, byte[] parcel) {
    join.take(parcel);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    if (!ended) {
      tellPositions();
    }
  }

  private void tellPositions() {
    for (Join join : joins) {
      output.collect(
          new StreamRecord<>(
              new Outgoing.Position(join.progress().partition(), join.task().nextOffset())));
    }
  }

  /** A job that follows the topic gets here when it is drained, and then closes nothing early. */
  @Override
  public void endInput() throws Exception {
    ended = true;
    forEachTask(Join::end);
    tellPositions();
    for (Total total : Total.values()) {
      getRuntimeContext().getLongCounter(total.key()).add(sum(total));
    }
  }

  @Override
  public void close() throws Exception {
    NEIGHBOURS.addAndGet(-joins.size());
    super.close();
  }
}
