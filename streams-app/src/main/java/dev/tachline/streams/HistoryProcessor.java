package dev.tachline.streams;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.join.EventsTopic;
import dev.tachline.core.join.JoinTask;
import dev.tachline.topics.HistoryTopics;
import dev.tachline.topics.feed.Cuts;
import dev.tachline.topics.feed.JoinFeed;
import java.nio.ByteBuffer;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** The join, fed with the parcels of a {@link History}. Its saved state is that of a live one. */
final class HistoryProcessor extends JoinProcessor {
  private static final int SECONDS_PER_SWEEP = 16;

  private final Wiring wiring;
  private final History history;
  private @Nullable JoinFeed feed;
  private long seconds;

  private record Earlier(KeyValueStore<Bytes, byte[]> store) implements Cuts.Earlier {
    @Override
    public @Nullable Boolean get(RequestHash request) {
      byte[] reported = store.get(key(request));
      return reported == null ? null : reported[0] != 0;
    }

    @Override
    public void put(RequestHash request, boolean reported) {
      store.put(key(request), new byte[] {(byte) (reported ? 1 : 0)});
    }

    private static Bytes key(RequestHash request) {
      return Bytes.wrap(
          ByteBuffer.allocate(2 * Long.BYTES)
              .putLong(request.high())
              .putLong(request.low())
              .array());
    }
  }

  private HistoryProcessor(Wiring wiring, History history) {
    super(wiring);
    this.wiring = wiring;
    this.history = history;
  }

  /** Adds the join with its source. The caller adds the stores and sinks that any join has. */
  static void addTo(Topology topology, Wiring wiring, History history) {
    topology.addSource("history", wiring.topics().history());
    topology.addProcessor(NAME, () -> new HistoryProcessor(wiring, history), "history");
    topology.addStateStore(
        PipelineTopology.logged(Stores.persistentKeyValueStore(HistoryTopics.CUT_STORE)), NAME);
  }

  @Override
  EventsTopic events() {
    return history.events(wiring.decoder());
  }

  /** In fewer and larger steps, or sweeping would be most of the work on a quiet week. */
  @Override
  JoinTask.Sweeper paced(JoinTask.Sweeper everySecond) {
    return (horizon, expired) -> {
      if (++seconds % SECONDS_PER_SWEEP == 0) {
        everySecond.sweep(horizon.dividedBy(SECONDS_PER_SWEEP), expired);
      }
    };
  }

  @Override
  JoinTask create(ProcessorContext<byte[], byte[]> context) {
    int partition = context.taskId().partition();
    JoinTask task = super.create(context);
    // Saved state, which is replayed next, overrides this.
    task.beginAt(history.range().firstOffsets().get(partition));
    Cuts cuts =
        new Cuts(
            events(),
            history.range(),
            partition,
            task.join(),
            new Earlier(context.getStateStore(HistoryTopics.CUT_STORE)),
            new Outlet(context, wiring)::deadLetter);
    feed = new JoinFeed(task, wiring.wire(), cuts);
    return task;
  }

  @Override
  void apply(
      JoinTask task,
      RecordMetadata source,
      long offset,
      long appendMillis,
      byte[] value,
      Headers headers) {
    requireNonNull(feed).take(value);
  }
}
