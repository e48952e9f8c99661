package dev.tachline.streams;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.state.Journaled;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A processor whose state lives on the heap: rebuilt from a journal whenever its task starts, and
 * saved to it before every commit.
 */
abstract class JournaledProcessor<S extends Journaled>
    implements Processor<byte[], byte[], byte[], byte[]> {
  private final String name;
  private final CommitPace pace;
  private @Nullable Running<S> running;

  private record Running<S>(
      ProcessorContext<byte[], byte[]> context,
      S state,
      ReadOnce read,
      BeforeCommit save,
      CommitTimer timer) {}

  JournaledProcessor(String name, CommitPace pace) {
    this.pace = pace;
    this.name = name;
  }

  static String journalOf(String name) {
    return name + "-journal";
  }

  static String triggerOf(String name) {
    return name + "-trigger";
  }

  /** Makes the state as it is before any record. */
  abstract S create(ProcessorContext<byte[], byte[]> context);

  /** Takes one record of the topic and partition that {@code source} names. */
  abstract void apply(
      S state,
      RecordMetadata source,
      long offset,
      long appendMillis,
      byte[] value,
      Headers headers);

  /** Writes anything else that belongs in the transaction. */
  void beforeCommit() {}

  /** Gives back what {@link #create} took. */
  void release() {}

  @Override
  public final void init(ProcessorContext<byte[], byte[]> context) {
    S state = create(context);
    ReadOnce read = new ReadOnce(state);
    Journal journal = Journal.restore(context.getStateStore(journalOf(name)), read);
    CommitTimer timer = new CommitTimer(context, pace);
    Runnable save =
        () -> {
          timer.committing();
          beforeCommit();
          journal.save();
        };
    running =
        new Running<>(
            context, state, read, new BeforeCommit(context, triggerOf(name), save), timer);
  }

  @Override
  public final void process(Record<byte[], byte[]> record) {
    Running<S> task = requireNonNull(running);
    RecordMetadata source = task.context().recordMetadata().orElseThrow();
    ReadOnce.Mark mark = task.read().markOf(source.topic());
    List<ConsumerRecord<byte[], byte[]>> bundle = Bundler.recordsIn(record.headers());
    if (bundle != null) {
      for (ConsumerRecord<byte[], byte[]> one : bundle) {
        if (mark.pass(one.offset(), one.timestamp())) {
          apply(task.state(), source, one.offset(), one.timestamp(), one.value(), one.headers());
        }
      }
    } else if (mark.pass(source.offset(), record.timestamp())) {
      apply(
          task.state(),
          source,
          source.offset(),
          record.timestamp(),
          record.value(),
          record.headers());
    }
    pace.read(record.timestamp(), task.context().currentSystemTimeMs());
    task.timer().start();
    task.save().arm();
  }

  @Override
  public final void close() {
    if (running != null) {
      release();
    }
    running = null;
  }
}
