package dev.tachline.streams;

import dev.tachline.core.join.MergeTask;
import dev.tachline.core.join.Message;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Feeds a {@link MergeTask} from the partials topic. */
final class MergeProcessor extends JournaledProcessor<MergeTask> {
  static final String NAME = "merge";

  private final Wiring wiring;

  MergeProcessor(Wiring wiring) {
    super(NAME, wiring.pace());
    this.wiring = wiring;
  }

  @Override
  MergeTask create(ProcessorContext<byte[], byte[]> context) {
    return new MergeTask(
        wiring.partitionOf(context),
        wiring.partitions(),
        wiring.memory().ofPartition().windowBytes(),
        new Outlet(context, wiring));
  }

  @Override
  void apply(
      MergeTask task,
      RecordMetadata source,
      long offset,
      long appendMillis,
      byte[] value,
      Headers headers) {
    task.message(Message.decode(value));
  }
}
