package dev.tachline.streams;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.Merger;
import org.jspecify.annotations.Nullable;

/**
 * Merges one partition of the partials topic. It also publishes the totals of the events partition
 * with its number, dated by its own clock: so a progress record vouches for the windows too.
 */
final class MergeTask implements Journaled {
  private final int partition;
  private final Outlet outlet;
  private final Merger merger;

  /** Not saved, since another comes every second. */
  private @Nullable Progress own;

  MergeTask(Wiring wiring, int partition, Outlet outlet) {
    this.partition = partition;
    this.outlet = outlet;
    this.merger =
        new Merger(
            partition, wiring.partitions(), wiring.memory().ofPartition().windowBytes(), outlet);
  }

  void message(Message message) {
    if (message instanceof Message.Share share) {
      merger.add(share.partial());
    } else if (message instanceof Message.Totals totals) {
      Progress progress = totals.progress();
      own = progress.partition() == partition ? progress : own;
      if (merger.advance(progress.partition(), progress.clockMicros()) && own != null) {
        outlet.publish(own.at(merger.clockMicros()));
      }
    }
  }

  @Override
  public void writeChanges(StateWriter out) {
    merger.writeChanges(out);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    merger.writeSnapshot(out);
  }

  @Override
  public void replay(StateReader in) {
    merger.replay(in);
  }
}
