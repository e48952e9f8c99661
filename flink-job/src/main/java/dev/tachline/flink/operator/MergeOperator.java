package dev.tachline.flink.operator;

import dev.tachline.core.join.MergeTask;
import dev.tachline.core.join.Message;
import dev.tachline.core.state.Journaled;
import dev.tachline.flink.types.Outgoing;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;

/** Merges the joins' shares of each window. */
@SuppressWarnings("serial") // Made on the task manager, and never serialized.
final class MergeOperator extends JournaledOperator<MergeTask> {
  MergeOperator(StreamOperatorParameters<Outgoing> given, Wiring wiring) {
    super(given, wiring, wiring.plan().partitions());
  }

  @Override
  MergeTask create(int partition) {
    int partitions = wiring.plan().partitions();
    return new MergeTask(
        partition, partitions, Runtime.getRuntime().maxMemory() / 10 / partitions, outlet);
  }

  @Override
  Journaled stateOf(MergeTask task) {
    return task;
  }

  @Override
  void apply(MergeTask task, byte[] parcel) {
    task.message(Message.decode(parcel));
  }
}
