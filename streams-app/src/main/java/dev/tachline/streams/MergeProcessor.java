package dev.tachline.streams;

import dev.tachline.core.window.Merger;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Feeds a {@link Merger} from the partials topic. */
final class MergeProcessor extends JournaledProcessor<Merger> {
  static final String NAME = "merge";

  private final Wiring wiring;

  MergeProcessor(Wiring wiring) {
    super(NAME);
    this.wiring = wiring;
  }

  @Override
  Merger create(ProcessorContext<byte[], byte[]> context) {
    return new Merger(
        context.taskId().partition(),
        wiring.partitions(),
        wiring.memory().ofPartition().windowBytes(),
        new Outlet(context, wiring));
  }

  @Override
  void apply(Merger merger, Record<byte[], byte[]> record, RecordMetadata source) {
    Message message = Message.decode(record.value());
    if (message instanceof Message.Share share) {
      merger.add(share.partial());
    } else if (message instanceof Message.Tick tick) {
      merger.advance(tick.source(), tick.micros());
    }
  }
}
