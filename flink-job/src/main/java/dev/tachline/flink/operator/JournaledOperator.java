package dev.tachline.flink.operator;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.Journaled;
import dev.tachline.flink.plan.RefusedException;
import dev.tachline.flink.state.Journal;
import dev.tachline.flink.state.PartitionKeys;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.flink.types.Parcel;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Runs a task for each of this subtask's partitions. Their state lives on the heap: rebuilt from a
 * journal when the operator starts, and saved to it in every checkpoint.
 */
@SuppressWarnings("serial") // Made on the task manager, and never serialized.
abstract class JournaledOperator<T> extends AbstractStreamOperator<Outgoing>
    implements OneInputStreamOperator<Parcel, Outgoing> {
  final Wiring wiring;
  final Outlet outlet;

  private final PartitionKeys keys;
  private final int partitions;
  private final Map<Integer, Running<T>> running = new TreeMap<>();

  private record Running<T>(T task, Journal journal) {}

  interface Step<T> {
    void run(T task) throws Exception;
  }

  JournaledOperator(StreamOperatorParameters<Outgoing> given, Wiring wiring, int partitions) {
    super(given);
    this.wiring = wiring;
    this.outlet = new Outlet(wiring, output, getMetricGroup().addGroup(Total.GROUP));
    this.keys = new PartitionKeys(partitions);
    this.partitions = partitions;
  }

  /** Makes the task as it is before any record. */
  abstract T create(int partition) throws Exception;

  abstract Journaled stateOf(T task);

  abstract void apply(T task, byte[] parcel) throws Exception;

  @Override
  public void open() throws Exception {
    super.open();
    TaskInfo subtask = getRuntimeContext().getTaskInfo();
    for (int partition :
        KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(
            partitions, subtask.getNumberOfParallelSubtasks(), subtask.getIndexOfThisSubtask())) {
      setCurrentKey(keys.of(partition));
      T task = create(partition);
      try {
        running.put(
            partition, new Running<>(task, Journal.restore(getKeyedStateStore(), stateOf(task))));
      } catch (IncompatibleStateException e) {
        throw new RefusedException(String.valueOf(e.getMessage()), e);
      }
    }
  }

  @Override
  public final void processElement(StreamRecord<Parcel> element) throws Exception {
    Parcel parcel = element.getValue();
    apply(requireNonNull(running.get(parcel.partition())).task(), parcel.bytes());
  }

  /** Flink takes its snapshot of keyed state after this returns. */
  @Override
  public final void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    for (Map.Entry<Integer, Running<T>> each : running.entrySet()) {
      setCurrentKey(keys.of(each.getKey()));
      each.getValue().journal().save();
    }
  }

  /** Runs a step on every task, under that task's key. */
  final void forEachTask(Step<T> step) throws Exception {
    for (Map.Entry<Integer, Running<T>> each : running.entrySet()) {
      setCurrentKey(keys.of(each.getKey()));
      step.run(each.getValue().task());
    }
  }

  @Override
  public void close() throws Exception {
    wiring.close();
    super.close();
  }
}
