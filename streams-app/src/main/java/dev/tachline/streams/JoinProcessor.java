package dev.tachline.streams;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.join.EventsTopic;
import dev.tachline.core.join.JoinTask;
import dev.tachline.core.join.Message;
import dev.tachline.topics.EventRecords;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Feeds a {@link JoinTask} from the events topic and from the rerouted one. */
class JoinProcessor extends JournaledProcessor<JoinTask> {
  static final String NAME = "join";
  static final String REQUEST_STORE = "requests";

  private final Wiring wiring;
  private final String eventsTopic;
  private @Nullable HeldWrites writes;

  JoinProcessor(Wiring wiring) {
    super(NAME, wiring.pace());
    this.wiring = wiring;
    this.eventsTopic = wiring.topics().events();
  }

  EventsTopic events() {
    return new EventsTopic(
        eventsTopic,
        wiring.partitions(),
        wiring.decoder()::decode,
        Utils::murmur2,
        wiring.log()::logStart);
  }

  JoinTask.Sweeper paced(JoinTask.Sweeper everySecond) {
    return everySecond;
  }

  @Override
  JoinTask create(ProcessorContext<byte[], byte[]> context) {
    int partition = wiring.partitionOf(context);
    wiring.memory().partitionStarted();
    RocksRequestStore store = new RocksRequestStore(context.getStateStore(REQUEST_STORE));
    writes = new HeldWrites(store);
    return new JoinTask(
        wiring.policy(),
        wiring.alerts(),
        events(),
        partition,
        wiring.memory().ofPartition(),
        writes,
        paced(
            (horizon, expired) ->
                store.sweep(
                    horizon,
                    expired,
                    hash -> hash.partitionAmong(wiring.partitions()) != partition)),
        new Outlet(context, wiring));
  }

  @Override
  void beforeCommit() {
    requireNonNull(writes).flush();
  }

  @Override
  void release() {
    wiring.memory().partitionStopped();
  }

  @Override
  void apply(
      JoinTask task,
      RecordMetadata source,
      long offset,
      long appendMillis,
      byte[] value,
      Headers headers) {
    if (eventsTopic.equals(source.topic())) {
      if (task.nextOffset() == 0 && offset > 0) {
        // What the Flink job read before it handed over did not expire unread.
        task.beginAt(Math.min(offset, wiring.log().committed(source.partition())));
      }
      task.event(
          EventRecords.delivery(source.partition(), offset, appendMillis, value, headers),
          EventRecords.mark(headers));
    } else {
      task.message(Message.decode(value));
    }
  }
}
