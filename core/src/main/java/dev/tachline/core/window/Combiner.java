package dev.tachline.core.window;

import dev.tachline.core.assembly.LiveAssembler;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey.Scope;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Adds up one partition's requests by window before they are regrouped by series, so that a tenant
 * with most of the traffic sends one record a window from each partition, and is no hot key.
 */
public final class Combiner implements Journaled {
  private final Policy policy;
  private final long windowMicros;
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

  public Combiner(Policy policy, int partition, long maxBytes, Output output) {
    this.policy = policy;
    this.windowMicros = Micros.of(policy.window());
    this.output = output;
    this.usageIds = new PartIds("u" + partition);
    this.windows = new PartBuffer<>(WindowKind.INSTANCE, maxBytes / 4 * 3, this::releaseWindow);
    this.usage = new PartBuffer<>(UsageKind.INSTANCE, maxBytes / 4, this::releaseUsage);
  }

  public void arrived(Identity identity, long arrivalMicros) {
    update(
        identity,
        policy.sloFor(identity).name(),
        arrivalMicros,
        summary -> summary.addCount(Count.ARRIVALS, 1));
  }

  public void add(RequestRecord record) {
    update(
        record.identity(),
        record.judgement().slo(),
        record.finishMicros(),
        summary -> summary.add(record));
    usage.update(usageKey(record), total -> total.add(1, record.tokens()));
  }

  /** Takes back a lost request, from the window where it was counted. */
  public void retract(RequestRecord lost) {
    update(
        lost.identity(),
        lost.judgement().slo(),
        lost.finishMicros(),
        summary -> summary.retract(lost));
    usage.update(usageKey(lost), total -> total.add(-1, lost.tokens().negate()));
  }

  /**
   * Releases what is due, now that everything appended before {@code clockMicros} is in. The last
   * window to close also counts the requests that {@code assembler} still has running.
   */
  public void advanceTo(long clockMicros, LiveAssembler assembler) {
    long lastEnd = startOf(clockMicros - PartBuffer.GRACE_MICROS);
    if (lastEnd > windows.closedThroughMicros()) {
      assembler.forEachRunning(
          lastEnd,
          identity ->
              update(
                  identity,
                  policy.sloFor(identity).name(),
                  lastEnd - 1,
                  summary -> summary.addCount(Count.OPEN, 1)));
    }
    windows.advanceTo(clockMicros);
    usage.advanceTo(clockMicros);
  }

  private void update(Identity identity, String slo, long timeMicros, Consumer<Summary> change) {
    long start = startOf(timeMicros);
    long end = start + windowMicros;
    Map<String, String> labels = listedLabels(identity);
    windows.update(
        new WindowKey(
            start,
            end,
            Scope.TENANT,
            identity.model(),
            identity.tenant(),
            identity.useCase(),
            null,
            labels,
            slo),
        change);
    windows.update(
        new WindowKey(
            start, end, Scope.NODE, identity.model(), null, null, identity.node(), labels, slo),
        change);
  }

  private Map<String, String> listedLabels(Identity identity) {
    if (policy.labels().isEmpty() || identity.labels().isEmpty()) {
      return Map.of();
    }
    Map<String, String> labels = new HashMap<>(identity.labels());
    labels.keySet().retainAll(policy.labels());
    return labels;
  }

  private UsageKey usageKey(RequestRecord record) {
    long start = startOf(record.finishMicros());
    Identity identity = record.identity();
    return new UsageKey(
        start,
        start + windowMicros,
        identity.tenant(),
        identity.model(),
        identity.useCase(),
        record.status(),
        record.flags().estimated(),
        record.charge());
  }

  private long startOf(long timeMicros) {
    return timeMicros - Math.floorMod(timeMicros, windowMicros);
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
