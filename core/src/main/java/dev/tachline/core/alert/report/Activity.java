package dev.tachline.core.alert.report;

import dev.tachline.core.assembly.Pulse;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.stream.LongStream;

/** The signs of life of one model on one node. That there is one at all means that events came. */
public final class Activity implements Sum<Activity> {
  private final Distribution ttft;
  private long finished;
  private long succeeded;
  private long eligible;
  private long good;
  private long batchSeconds;
  private long unstreamedSeconds;
  private boolean produced;

  public Activity() {
    this(new Distribution());
  }

  private Activity(Distribution ttft) {
    this.ttft = ttft;
  }

  void countFinished(RequestRecord record) {
    Judgement.Verdict verdict = record.judgement().verdict();
    finished++;
    good += verdict == Judgement.Verdict.GOOD ? 1 : 0;
    eligible += verdict.isEligible() ? 1 : 0;
  }

  void noteSuccess(Pulse pulse) {
    succeeded++;
    produced = true;
    noteHabits(pulse);
  }

  void noteProgress(Pulse pulse) {
    produced |= pulse.streaming() || pulse.unstreamedSeconds() > 0;
    noteHabits(pulse);
  }

  private void noteHabits(Pulse pulse) {
    batchSeconds = Math.max(batchSeconds, pulse.batchSeconds());
    unstreamedSeconds = Math.max(unstreamedSeconds, pulse.unstreamedSeconds());
  }

  /** Sampled when the first chunk is heard of, not when the answer ends. */
  public Distribution ttft() {
    return ttft;
  }

  public long finished() {
    return finished;
  }

  public long succeeded() {
    return succeeded;
  }

  public long eligible() {
    return eligible;
  }

  public long good() {
    return good;
  }

  /** The longest {@link Pulse#batchSeconds}. */
  public long batchSeconds() {
    return batchSeconds;
  }

  /** The longest {@link Pulse#unstreamedSeconds}. */
  public long unstreamedSeconds() {
    return unstreamedSeconds;
  }

  /** Whether tokens came or a request succeeded. Arrivals and failures are no output. */
  public boolean produced() {
    return produced;
  }

  @Override
  public void add(Activity other) {
    ttft.merge(other.ttft);
    finished += other.finished;
    succeeded += other.succeeded;
    eligible += other.eligible;
    good += other.good;
    batchSeconds = Math.max(batchSeconds, other.batchSeconds);
    unstreamedSeconds = Math.max(unstreamedSeconds, other.unstreamedSeconds);
    produced |= other.produced;
  }

  @Override
  public void write(StateWriter out) {
    if (out.flag(ttft.count() > 0)) {
      ttft.write(out);
    }
    LongStream.of(finished, succeeded, eligible, good, batchSeconds, unstreamedSeconds)
        .forEach(out::number);
    out.flag(produced);
  }

  public static Activity read(StateReader in) {
    Activity activity = in.flag() ? new Activity(Distribution.read(in)) : new Activity();
    activity.finished = in.number();
    activity.succeeded = in.number();
    activity.eligible = in.number();
    activity.good = in.number();
    activity.batchSeconds = in.number();
    activity.unstreamedSeconds = in.number();
    activity.produced = in.flag();
    return activity;
  }
}
