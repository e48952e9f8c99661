package dev.tachline.core.join;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.window.Merger;
import org.jspecify.annotations.Nullable;

/**
 * Merges the shares of the series that hash to one partition. It also publishes the totals of the
 * events partition with its number, dated by its own clock: so a progress record vouches for the
 * windows too.
 */
public final class MergeTask implements Journaled {
  private final int partition;
  private final Output output;
  private final Merger merger;

  /** Saved, since a join that has reached the end of a range sends no more. */
  private @Nullable Progress own;

  /** Takes what the task publishes. */
  public interface Output extends Merger.Output {
    void publish(Progress progress);
  }

  public MergeTask(int partition, int partitions, long maxBytes, Output output) {
    this.partition = partition;
    this.output = output;
    this.merger = new Merger(partition, partitions, maxBytes, output);
  }

  public void message(Message message) {
    if (message instanceof Message.Share share) {
      merger.add(share.partial());
    } else if (message instanceof Message.Totals totals) {
      Progress progress = totals.progress();
      own = progress.partition() == partition ? progress : own;
      if (merger.advance(progress.partition(), progress.clockMicros()) && own != null) {
        output.publish(own.at(merger.clockMicros()));
      }
    }
  }

  @Override
  public void writeChanges(StateWriter out) {
    writeOwn(out);
    merger.writeChanges(out);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    writeOwn(out);
    merger.writeSnapshot(out);
  }

  private void writeOwn(StateWriter out) {
    out.flag(own != null);
    if (own != null) {
      new Message.Totals(own).write(out);
    }
  }

  @Override
  public void replay(StateReader in) {
    own = in.flag() ? ((Message.Totals) Message.read(in)).progress() : null;
    merger.replay(in);
  }
}
