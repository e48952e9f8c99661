package dev.tachline.core.assembly;

import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Summary;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link BatchAssembler} for input of any size and order. Once that outgrows its memory, the
 * requests that are not complete yet are sorted into piles off the heap, and each pile is assembled
 * by itself at the end. Only the order of the records changes.
 */
public final class BoundedAssembler {
  /** Piles this deep hold a sixteen-millionth of the ids, so splitting them gains nothing. */
  private static final int MAX_DEPTH = 4;

  private final Supplier<BatchAssembler> assemblers;
  private final Scratch scratch;
  private final long maxBytes;
  private final int depth;

  private BatchAssembler held;
  private @Nullable Piles piles;
  private long duplicates;
  private long unmatchedStages;

  /** The outputs are those of {@link BatchAssembler}. */
  public BoundedAssembler(
      Policy policy,
      Consumer<RequestRecord> output,
      BiConsumer<Identity, Summary> lateStages,
      Scratch scratch,
      long maxBytes) {
    this(() -> new BatchAssembler(policy, output, lateStages), scratch, maxBytes, 0);
  }

  private BoundedAssembler(
      Supplier<BatchAssembler> assemblers, Scratch scratch, long maxBytes, int depth) {
    this.assemblers = assemblers;
    this.scratch = scratch;
    this.maxBytes = maxBytes;
    this.depth = depth;
    this.held = assemblers.get();
  }

  /** Takes any event but a heartbeat. */
  public void accept(Event event) {
    if (piles == null || held.hasCompleted(event.requestId())) {
      settle(held.accept(event));
    } else {
      piles.add(event);
    }
  }

  private void accept(OpenRequest pieces) {
    if (piles == null || held.hasCompleted(pieces.id())) {
      settle(held.accept(pieces));
    } else {
      piles.add(pieces);
    }
  }

  private void settle(Disposition disposition) {
    duplicates += disposition == Disposition.DUPLICATE ? 1 : 0;
    if (piles == null && held.weightBytes() > maxBytes && depth < MAX_DEPTH) {
      piles = new Piles(scratch, depth);
      held.moveUnfinishedTo(piles);
    }
  }

  /** Ends the input, and lets go of all memory of it. */
  public void finish() {
    held.finish();
    unmatchedStages += held.unmatchedStages();
    held = assemblers.get();
    Piles aside = piles;
    piles = null;
    for (int number = 0; aside != null && number < Piles.COUNT; number++) {
      BoundedAssembler part = new BoundedAssembler(assemblers, scratch, maxBytes, depth + 1);
      aside.read(number, part::accept, part::accept);
      part.finish();
      duplicates += part.duplicates;
      unmatchedStages += part.unmatchedStages;
    }
  }

  /** How many events added nothing. Known in full only after {@link #finish}. */
  public long duplicates() {
    return duplicates;
  }

  /** As {@link BatchAssembler#unmatchedStages}, after {@link #finish}. */
  public long unmatchedStages() {
    return unmatchedStages;
  }
}
