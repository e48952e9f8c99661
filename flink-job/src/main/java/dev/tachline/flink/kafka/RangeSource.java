package dev.tachline.flink.kafka;

import static java.util.Objects.requireNonNull;

import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.types.Arrival;
import dev.tachline.topics.range.Range;
import dev.tachline.topics.range.RangeReader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads a range with a {@link RangeReader}. Its one reader needs nothing from an enumerator. */
public final class RangeSource implements Source<Arrival, RangePlace, RangePlace> {
  private static final long serialVersionUID = 1;

  private final Plan plan;
  private final Range range;

  public RangeSource(Plan plan, Range range) {
    this.plan = plan;
    this.range = range;
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<Arrival, RangePlace> createReader(SourceReaderContext context) {
    return new Reader();
  }

  @Override
  public SplitEnumerator<RangePlace, RangePlace> createEnumerator(
      SplitEnumeratorContext<RangePlace> context) {
    return new Idle();
  }

  @Override
  public SplitEnumerator<RangePlace, RangePlace> restoreEnumerator(
      SplitEnumeratorContext<RangePlace> context, RangePlace state) {
    return new Idle();
  }

  @Override
  public SimpleVersionedSerializer<RangePlace> getSplitSerializer() {
    return new RangePlace.Serializer();
  }

  @Override
  public SimpleVersionedSerializer<RangePlace> getEnumeratorCheckpointSerializer() {
    return new RangePlace.Serializer();
  }

  @SuppressWarnings("try") // Flink closes it, and declares what close throws.
  private final class Reader implements SourceReader<Arrival, RangePlace> {
    private List<Long> startOffsets = range.leadOffsets();
    private @Nullable RangeReader log;

    /** Flink gives back the saved place before it starts the reader. */
    @Override
    public void addSplits(List<RangePlace> saved) {
      saved.forEach(place -> startOffsets = place.nextOffsets());
    }

    @Override
    public void start() {
      log = new RangeReader(plan.services().kafka(), plan.source().events(), range, startOffsets);
    }

    @Override
    public InputStatus pollNext(ReaderOutput<Arrival> output) {
      ConsumerRecord<byte[], byte[]> record = requireNonNull(log).next();
      if (record == null) {
        return log.isAtEnd() ? InputStatus.END_OF_INPUT : InputStatus.MORE_AVAILABLE;
      }
      output.collect(Arrival.of(record));
      return InputStatus.MORE_AVAILABLE;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public List<RangePlace> snapshotState(long checkpointId) {
      return List.of(new RangePlace(requireNonNull(log).nextOffsets()));
    }

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {
      if (log != null) {
        log.close();
      }
    }
  }

  private static final class Idle implements SplitEnumerator<RangePlace, RangePlace> {
    @Override
    public void start() {}

    @Override
    public void addReader(int subtask) {}

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {}

    @Override
    public void addSplitsBack(List<RangePlace> splits, int subtask) {}

    @Override
    public RangePlace snapshotState(long checkpointId) {
      return new RangePlace(List.of());
    }

    @Override
    public void close() {}
  }
}
