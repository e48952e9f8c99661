package dev.tachline.core.window;

import dev.tachline.core.assembly.LiveAssembler;
import dev.tachline.core.assembly.Retraction;
import dev.tachline.core.assembly.StageSamples;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Contribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import java.util.List;
import java.util.function.Consumer;

/**
 * Adds up one partition's requests by window before they are regrouped by series, so that a tenant
 * with most of the traffic sends one record a window from each partition, and is no hot key.
 */
public final class Combiner implements Journaled {
  private final PolicySource policy;
  private final Grid grid;
  private final Output output;
  private final PartBuffer<WindowKey, Summary> windows;
  private final PartBuffer<UsageKey, UsageTotal> usage;
  private final PartIds usageIds;

  /** Takes what the combiner releases. */
  public interface Output {
    void partial(Partial partial);

    /** Usage only adds up, so it needs no second merge. */
    void usage(UsagePart part);

    /** The part just given left early, to stay inside the memory cap. */
    void spilled();
  }

  public Combiner(PolicySource policy, int partition, long maxBytes, Output output) {
    this.policy = policy;
    this.grid = new Grid(Micros.of(policy.current().window()), policy.current().labels());
    this.output = output;
    this.usageIds = new PartIds("u" + partition);
    this.windows = new PartBuffer<>(WindowKind.INSTANCE, maxBytes / 4 * 3, this::releaseWindow);
    this.usage = new PartBuffer<>(UsageKind.INSTANCE, maxBytes / 4, this::releaseUsage);
  }

  public void arrived(Identity identity, long arrivalMicros) {
    count(identity, arrivalMicros, Count.ARRIVALS);
  }

  public void add(RequestRecord record) {
    Contribution contribution = new Contribution(record);
    update(
        grid.windowsOf(record.identity(), record.judgement().slo(), record.finishMicros()),
        summary -> summary.add(contribution));
    usage.update(grid.usageOf(record), total -> total.add(1, record.tokens()));
  }

  /** Adds stages to the window and series where their request was counted. */
  public void add(StageSamples samples) {
    Identity series = samples.series();
    Grid then = new Grid(Micros.of(samples.window()), List.copyOf(series.labels().keySet()));
    Summary stages = samples.summary();
    update(
        then.windowsOf(series, samples.slo(), samples.finishMicros()),
        summary -> summary.merge(stages));
  }

  /** Takes back a lost request, from the window and series where it was counted. */
  public void retract(Retraction retraction) {
    RequestRecord lost = retraction.record();
    Grid then = new Grid(Micros.of(retraction.window()), retraction.labels());
    update(
        then.windowsOf(lost.identity(), lost.judgement().slo(), lost.finishMicros()),
        summary -> summary.retract(lost));
    usage.update(then.usageOf(lost), total -> total.add(-1, lost.tokens().negate()));
  }

  /**
   * Releases what is due, now that everything appended before {@code clockMicros} is in. The last
   * window to close also counts the requests that {@code assembler} still has running.
   */
  public void advanceTo(long clockMicros, LiveAssembler assembler) {
    long lastEnd = grid.startOf(clockMicros - PartBuffer.GRACE_MICROS);
    if (lastEnd > windows.closedThroughMicros()) {
      // As of now: counting as of its end would miss all that ended during the grace since.
      assembler.forEachRunning(clockMicros, identity -> count(identity, lastEnd - 1, Count.OPEN));
    }
    windows.advanceTo(clockMicros);
    usage.advanceTo(clockMicros);
  }

  private void count(Identity identity, long timeMicros, Count counter) {
    update(
        grid.windowsOf(identity, policy.current().sloFor(identity).name(), timeMicros),
        summary -> summary.addCount(counter, 1));
  }

  private void update(List<WindowKey> keys, Consumer<Summary> change) {
    for (WindowKey key : keys) {
      windows.update(key, change);
    }
  }

  private void releaseWindow(WindowKey key, Summary summary, Release why) {
    output.partial(new Partial(key, summary));
    noteSpill(why);
  }

  private void releaseUsage(UsageKey key, UsageTotal total, Release why) {
    output.usage(
        new UsagePart(
            usageIds.next(usage.closedThroughMicros()),
            why != Release.CLOSED,
            key,
            total.requests(),
            total.tokens()));
    noteSpill(why);
  }

  private void noteSpill(Release why) {
    if (why == Release.SPILLED) {
      output.spilled();
    }
  }

  @Override
  public void writeChanges(StateWriter out) {
    usageIds.write(out);
    windows.writeChanges(out);
    usage.writeChanges(out);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    usageIds.write(out);
    windows.writeSnapshot(out);
    usage.writeSnapshot(out);
  }

  @Override
  public void replay(StateReader in) {
    usageIds.read(in);
    windows.replay(in);
    usage.replay(in);
  }
}
