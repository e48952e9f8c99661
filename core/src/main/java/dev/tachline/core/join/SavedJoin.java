package dev.tachline.core.join;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.alert.report.Report;
import dev.tachline.core.assembly.RequestHash;
import dev.tachline.core.assembly.RequestStore;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.Partial;
import dev.tachline.core.window.UsagePart;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link JoinTask} at rest, for a {@link Regrouping}. It reads what was saved for
 * any smaller number of partitions, and writes it for its own.
 */
public final class SavedJoin implements Journaled {
  final int partition;
  final PartitionJoin join;
  private final ReadPosition position = new ReadPosition(() -> 0);

  public SavedJoin(PolicySource policy, AlertRules alerts, int partition, int partitions) {
    var unbounded = new PartitionJoin.Memory(() -> Long.MAX_VALUE, Long.MAX_VALUE);
    Nowhere nowhere = new Nowhere();
    this.partition = partition;
    this.join =
        new PartitionJoin(policy, alerts, partition, partitions, unbounded, nowhere, nowhere);
  }

  @Override
  public void writeChanges(StateWriter out) {
    throw new UnsupportedOperationException("A regrouped join is saved as a snapshot.");
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    position.write(out);
    join.writeSnapshot(out);
  }

  @Override
  public void replay(StateReader in) {
    position.read(in);
    join.replay(in);
  }

  /** A join that gets no event has nothing to store or publish. */
  private static final class Nowhere implements RequestStore, PartitionJoin.Output {
    @Override
    public byte @Nullable [] get(RequestHash key) {
      return null;
    }

    @Override
    public void put(RequestHash key, byte[] entry) {}

    @Override
    public void remove(RequestHash key) {}

    @Override
    public void request(RequestRecord record) {}

    @Override
    public void lateStages(LateStages stages) {}

    @Override
    public void report(Report report) {}

    @Override
    public void progress(Progress progress) {}

    @Override
    public void evicted(int requests) {}

    @Override
    public void partial(Partial partial) {}

    @Override
    public void usage(UsagePart part) {}

    @Override
    public void spilled() {}
  }
}
