package dev.tachline.core.window;

import dev.tachline.core.clock.SlowestClock;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import dev.tachline.core.summary.Summary;

/** Merges every partition's share of a window, and publishes it once the slowest has passed it. */
public final class Merger implements Journaled {
  private final SlowestClock clock;
  private final PartIds ids;
  private final PartBuffer<WindowKey, Summary> windows;
  private final Output output;

  /** Takes what the merger publishes. */
  public interface Output {
    void window(WindowPart part);

    /** The part just given left early, to stay inside the memory cap. */
    void spilled();
  }

  /** {@code sources} is the number of combiners, and {@code partition} this merger's own number. */
  public Merger(int partition, int sources, long maxBytes, Output output) {
    this.clock = new SlowestClock(sources);
    this.ids = new PartIds("w" + partition);
    this.output = output;
    this.windows = new PartBuffer<>(WindowKind.INSTANCE, maxBytes, this::release);
  }

  public void add(Partial partial) {
    windows.update(partial.key(), summary -> summary.merge(partial.summary()));
  }

  /**
   * Notes a combiner's clock, which it sends after the partials that were due by then. Says whether
   * that moved this merger's own.
   */
  public boolean advance(int source, long clockMicros) {
    boolean moved = clock.advance(source, clockMicros);
    if (moved) {
      windows.advanceTo(clock.micros());
    }
    return moved;
  }

  /** Every part that was due by this time has been published. */
  public long clockMicros() {
    return clock.micros();
  }

  private void release(WindowKey key, Summary summary, Release why) {
    output.window(new WindowPart(ids.next(clock.micros()), why != Release.CLOSED, key, summary));
    if (why == Release.SPILLED) {
      output.spilled();
    }
  }

  @Override
  public void writeChanges(StateWriter out) {
    clock.write(out);
    ids.write(out);
    windows.writeChanges(out);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    clock.write(out);
    ids.write(out);
    windows.writeSnapshot(out);
  }

  @Override
  public void replay(StateReader in) {
    clock.read(in);
    ids.read(in);
    windows.replay(in);
  }
}
