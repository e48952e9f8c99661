package dev.tachline.topics.range;

import dev.tachline.core.alert.report.Report;
import dev.tachline.core.audit.Progress;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.Publisher;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Publishes for a live pipeline or, if it is given a range, for one that reprocesses. */
public abstract class RangePublisher extends Publisher {
  /** Each join's clock goes to every merge, and a week has too many seconds for that. */
  private static final long STEP_MICROS = 10_000_000;

  private final @Nullable Range range;
  private final Map<Integer, Long> steps = new HashMap<>();

  protected RangePublisher(WireFormat wire, @Nullable Range range) {
    super(wire);
    this.range = range;
  }

  /** History has no judge, so it can page nobody. */
  @Override
  public void report(Report report) {
    if (range == null) {
      super.report(report);
    }
  }

  @Override
  public void progress(Progress progress) {
    if (range == null || progress.clockMicros() >= range.endMicros() || isNewStep(progress)) {
      super.progress(progress);
    }
  }

  /** A range ends by running its clocks far ahead, which is nobody else's business. */
  @Override
  public void publish(Progress progress) {
    super.publish(
        range == null
            ? progress
            : progress.at(Math.min(progress.clockMicros(), range.endMicros())));
  }

  private boolean isNewStep(Progress progress) {
    Long step = progress.clockMicros() / STEP_MICROS;
    return !step.equals(steps.put(progress.partition(), step));
  }
}
