package dev.tachline.streams;

import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Feeds a {@link JoinTask} from the events topic and from the rerouted one. */
final class JoinProcessor extends JournaledProcessor<JoinTask> {
  static final String NAME = "join";
  static final String REQUEST_STORE = "requests";

  private final Wiring wiring;
  private final String eventsTopic;

  JoinProcessor(Wiring wiring) {
    super(NAME);
    this.wiring = wiring;
    this.eventsTopic = wiring.topics().events();
  }

  @Override
  JoinTask create(ProcessorContext<byte[], byte[]> context) {
    wiring.memory().partitionStarted();
    return new JoinTask(
        wiring,
        context.taskId().partition(),
        new RocksRequestStore(context.getStateStore(REQUEST_STORE)),
        new Outlet(context, wiring));
  }

  @Override
  void release() {
    wiring.memory().partitionStopped();
  }

  @Override
  void apply(JoinTask task, Record<byte[], byte[]> record, RecordMetadata source) {
    if (eventsTopic.equals(source.topic())) {
      task.event(source.offset(), record.timestamp() * 1000, record.value(), record.headers());
    } else {
      task.message(Message.decode(record.value()));
    }
  }
}
