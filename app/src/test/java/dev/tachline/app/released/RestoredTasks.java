package dev.tachline.app.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.config.ConfigLoader;
import dev.tachline.config.Configuration;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.judge.Judge;
import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.assembly.RequestStore;
import dev.tachline.core.join.EventsTopic;
import dev.tachline.core.join.JoinTask;
import dev.tachline.core.join.MergeTask;
import dev.tachline.core.join.PartitionJoin;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.Destination;
import dev.tachline.topics.Publisher;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;

/** The topology's tasks as saved state has them, with no broker. */
final class RestoredTasks {
  private static final long MEMORY_BYTES = 64 << 20;

  final List<RequestRecord> closed = new ArrayList<>();
  final List<Alert> alerts = new ArrayList<>();

  private final List<Release.TopicRecord> records;
  private final List<Release.TopicRecord> snapshots;
  private final Configuration config = ConfigLoader.load(Release.file("serve.yaml"), Map.of());
  private final Publisher output =
      new Publisher(WireFormat.connect(LocalSchemaRegistry.inMemory(), Topics.DEFAULT)) {
        @Override
        public void request(RequestRecord record) {
          closed.add(record);
        }

        @Override
        public void alert(Alert alert) {
          alerts.add(alert);
        }

        @Override
        protected void send(Destination destination, byte[] key, byte[] value) {}

        @Override
        public void overflowed() {}

        @Override
        public void spilled() {}

        @Override
        public void evicted(int requests) {}
      };

  /** With no snapshots, the journals' changes among the records are replayed. */
  RestoredTasks(List<Release.TopicRecord> records, List<Release.TopicRecord> snapshots) {
    this.records = records;
    this.snapshots = snapshots;
  }

  /** What each journal would be replaced by, had it grown long. */
  List<Release.TopicRecord> takeSnapshots() {
    return List.of(
        snapshot("join-journal", 0, join(0)),
        snapshot("join-journal", 1, join(1)),
        snapshot("merge-journal", 0, merge()),
        snapshot("judge-journal", 0, judge()));
  }

  JoinTask join(int partition) {
    Entries entries = new Entries(new HashMap<>());
    for (Release.TopicRecord record : changelog("requests", partition)) {
      ByteBuffer key = ByteBuffer.wrap(record.key());
      entries.put(new RequestHash(key.getLong(), key.getLong()), record.value());
    }
    JoinTask task =
        new JoinTask(
            config.policy(),
            config.alerts().rules(),
            new EventsTopic("events", 2, delivery -> null, Utils::murmur2, number -> 0),
            partition,
            new PartitionJoin.Memory(() -> MEMORY_BYTES, MEMORY_BYTES),
            entries,
            (horizon, expired) -> {},
            output);
    return restore("join-journal", partition, task);
  }

  MergeTask merge() {
    return restore("merge-journal", 0, new MergeTask(0, 2, MEMORY_BYTES, output));
  }

  Judge judge() {
    return restore("judge-journal", 0, new Judge(config.policy(), config.alerts().rules(), output));
  }

  private static Release.TopicRecord snapshot(String journal, int partition, Journaled state) {
    StateWriter out = new StateWriter();
    state.writeSnapshot(out);
    return new Release.TopicRecord(journal, partition, null, out.toBytes());
  }

  private <T extends Journaled> T restore(String journal, int partition, T state) {
    if (snapshots.isEmpty()) {
      replay(journal, partition, state);
    } else {
      state.restore(
          snapshots.stream()
              .filter(each -> each.topic().equals(journal) && each.partition() == partition)
              .findFirst()
              .orElseThrow()
              .value());
    }
    return state;
  }

  /** Each of these blocks is a whole entry: a flag, how far each topic was read, and the state. */
  private void replay(String journal, int partition, Journaled state) {
    List<Release.TopicRecord> blocks = changelog(journal, partition);
    assertThat(blocks).isNotEmpty();
    for (Release.TopicRecord block : blocks) {
      if (block.key().length == Long.BYTES) {
        StateReader.read(
            Arrays.copyOfRange(block.value(), 1, block.value().length),
            in -> {
              in.map(() -> List.of(in.number(), in.number()));
              state.replay(in);
              return state;
            });
      }
    }
  }

  private List<Release.TopicRecord> changelog(String store, int partition) {
    String topic = "tachline.internal.streams-" + store + "-changelog";
    return records.stream()
        .filter(record -> record.topic().equals(topic) && record.partition() == partition)
        .toList();
  }

  private record Entries(Map<RequestHash, byte[]> map) implements RequestStore {
    @Override
    public byte[] get(RequestHash key) {
      return map.get(key);
    }

    @Override
    public void put(RequestHash key, byte[] entry) {
      map.put(key, entry);
    }

    @Override
    public void remove(RequestHash key) {
      map.remove(key);
    }
  }
}
