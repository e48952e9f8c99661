package dev.tachline.streams;

import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.jspecify.annotations.Nullable;

/** Asks for a commit at the {@link CommitPace}, while a task has something to commit. */
final class CommitTimer {
  private final ProcessorContext<?, ?> context;
  private final CommitPace pace;
  private @Nullable Cancellable ticking;

  CommitTimer(ProcessorContext<?, ?> context, CommitPace pace) {
    this.context = context;
    this.pace = pace;
  }

  /** Call it after each record. Every task's ticks fall together, so they share their commits. */
  void start() {
    if (ticking == null && !pace.isFixed()) {
      long nowMillis = context.currentSystemTimeMs();
      long dueMillis = nowMillis - nowMillis % CommitPace.FRESH_MILLIS + CommitPace.FRESH_MILLIS;
      ticking =
          context.schedule(
              Instant.ofEpochMilli(dueMillis),
              Duration.ofMillis(CommitPace.FRESH_MILLIS),
              PunctuationType.WALL_CLOCK_TIME,
              this::tick);
    }
  }

  void committing() {
    if (ticking != null) {
      ticking.cancel();
      ticking = null;
    }
  }

  private void tick(long nowMillis) {
    if (pace.wantsCommit(nowMillis)) {
      context.commit();
    }
  }
}
