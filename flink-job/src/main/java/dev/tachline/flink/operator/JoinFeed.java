package dev.tachline.flink.operator;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.audit.Progress;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.JoinTask;
import dev.tachline.core.join.Message;
import dev.tachline.schemas.wire.WireFormat;
import org.jspecify.annotations.Nullable;

/** Gives one partition's mail to its {@link JoinTask}, and keeps its totals for other threads. */
final class JoinFeed implements Mail.Reader {
  private final JoinTask task;
  private final WireFormat wire;
  private final @Nullable Cuts cuts;
  private volatile Progress progress;
  private volatile long cut;

  /** {@code cuts} is null unless the job is bounded. */
  JoinFeed(JoinTask task, WireFormat wire, @Nullable Cuts cuts) {
    this.task = task;
    this.wire = wire;
    this.cuts = cuts;
    this.progress = task.join().progress();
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

  void noteTotals() {
    progress = task.join().progress();
    cut = cuts == null ? 0 : cuts.count();
  }

  @Override
  public void message(Message message) {
    if (cuts == null || !(message instanceof Delivery delivery) || !cuts.takes(delivery)) {
      task.message(message);
    }
  }

  @Override
  public void passed(long offset, long appendMicros) {
    task.pass(offset, appendMicros);
  }

  @Override
  public void rerouted() {
    task.join().countRerouted();
  }

  @Override
  public void rejected(byte[] letter) {
    task.reject(wire.deadLetters().decode(letter));
  }

  @Override
  public void earlier(String requestId) {
    requireNonNull(cuts).earlier(requestId);
  }

  void end() {
    if (cuts != null) {
      cuts.end();
      noteTotals();
    }
  }
}
