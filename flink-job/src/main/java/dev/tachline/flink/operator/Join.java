package dev.tachline.flink.operator;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.join.JoinTask;
import dev.tachline.flink.state.CutState;
import dev.tachline.topics.feed.Cuts;
import dev.tachline.topics.feed.JoinFeed;
import dev.tachline.topics.range.Range;
import java.util.function.Consumer;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.jspecify.annotations.Nullable;

/** One partition's join, with its totals kept for other threads. */
final class Join {
  private final JoinTask task;
  private final JoinFeed feed;
  private final @Nullable CutState cuts;
  private volatile Progress progress;
  private volatile long cut;

  Join(JoinTask task, int partition, Wiring wiring, KeyedStateStore store, Outlet outlet) {
    this.task = task;
    this.progress = task.join().progress();
    Range range = wiring.plan().range();
    if (range == null) {
      this.cuts = null;
      this.feed = new JoinFeed(task, wiring.wire(), null);
    } else {
      CutState state = new CutState(store);
      Consumer<DeadLetter> letters =
          letter -> {
            outlet.deadLetter(letter);
            state.countOne();
          };
      this.cuts = state;
      this.feed =
          new JoinFeed(
              task,
              wiring.wire(),
              new Cuts(wiring.events(), range, partition, task.join(), state, letters));
    }
  }

  JoinTask task() {
    return task;
  }

  Progress progress() {
    return progress;
  }

  long total(Total total) {
    return total.of(progress, cut);
  }

  void take(byte[] parcel) {
    feed.take(parcel);
    noteTotals();
  }

  void end() {
    feed.end();
    noteTotals();
  }

  void noteTotals() {
    progress = task.join().progress();
    cut = cuts == null ? 0 : cuts.count();
  }
}
