package dev.tachline.core.alert.fleet;

import dev.tachline.core.alert.report.Activity;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.time.Duration;
import java.util.stream.LongStream;

/** One model on one node: what it did in the last minute, and how its sender reports. */
public final class Lane {
  public static final Duration MEMORY = Duration.ofMinutes(1);

  private final History<Activity> activity = new History<>(Activity::new, Duration.ofSeconds(1));
  private final Peak batchSeconds = new Peak();
  private final Peak unstreamedSeconds = new Peak();
  private long lastEventMicros;
  private long lastOutputMicros;
  private long finished;

  void add(long timeMicros, Activity more) {
    activity.add(timeMicros, more);
    finished += more.finished();
    lastEventMicros = Math.max(lastEventMicros, timeMicros);
    if (more.produced()) {
      lastOutputMicros = Math.max(lastOutputMicros, timeMicros);
      batchSeconds.note(timeMicros, more.batchSeconds());
      unstreamedSeconds.note(timeMicros, more.unstreamedSeconds());
    }
  }

  public History<Activity> activity() {
    return activity;
  }

  public long lastEventMicros() {
    return lastEventMicros;
  }

  /** When tokens last came or a request last succeeded; 0 if never. */
  public long lastOutputMicros() {
    return lastOutputMicros;
  }

  long finished() {
    return finished;
  }

  /** How long past its target a request may be silent only because of how its sender reports. */
  long allowanceSeconds(boolean streaming) {
    long batching = batchSeconds.value() * 3 / 2 + 2;
    return streaming ? batching : Math.max(batching, 2 * unstreamedSeconds.value() + 2);
  }

  void write(StateWriter out) {
    activity.write(out);
    batchSeconds.write(out);
    unstreamedSeconds.write(out);
    LongStream.of(lastEventMicros, lastOutputMicros, finished).forEach(out::number);
  }

  void read(StateReader in) {
    activity.read(in, Activity::read);
    batchSeconds.read(in);
    unstreamedSeconds.read(in);
    lastEventMicros = in.number();
    lastOutputMicros = in.number();
    finished = in.number();
  }
}
