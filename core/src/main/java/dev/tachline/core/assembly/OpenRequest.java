package dev.tachline.core.assembly;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.request.ChunkRun;
import org.jspecify.annotations.Nullable;

/** The pieces of one request that have come so far. The first copy of each piece wins. */
final class OpenRequest {
  private static final long[] NO_GAPS = {};

  private final String id;
  private final Chunks chunks = new Chunks();
  private Event.@Nullable Start start;
  private @Nullable Ending ending;
  private int fixedBytes;

  OpenRequest(String id) {
    this.id = id;
    this.fixedBytes = 480 + 2 * id.length();
  }

  String id() {
    return id;
  }

  Event.@Nullable Start start() {
    return start;
  }

  @Nullable Ending ending() {
    return ending;
  }

  Chunks chunks() {
    return chunks;
  }

  /** An estimate of the heap that this takes. */
  long weightBytes() {
    return fixedBytes + chunks.weightBytes();
  }

  /** Takes what is new in the event, and says whether anything was. */
  boolean add(Event event) {
    if (event instanceof Event.Tokens tokens) {
      return chunks.add(tokens.index(), tokens.timeMicros(), tokens.gapsMicros(), tokens.counts());
    }
    if (event instanceof Event.Start first) {
      return begin(first);
    }
    if (event instanceof Event.End end) {
      return end(Ending.of(end));
    }
    if (event instanceof Event.Request request) {
      return fill(request);
    }
    throw new IllegalArgumentException("This kind of event is no piece of a request.");
  }

  boolean begin(Event.Start first) {
    if (start != null) {
      return false;
    }
    start = first;
    fixedBytes += Weights.of(first);
    return true;
  }

  boolean end(Ending last) {
    if (ending != null) {
      return false;
    }
    ending = last;
    fixedBytes += Weights.of(last);
    if (last.chunks() != null) {
      chunks.limit(last.chunks());
    }
    return true;
  }

  /** True once no further event is expected. */
  boolean isComplete() {
    return start != null
        && ending != null
        && (ending.chunks() == null
            || ending.untimed() != null
            || chunks.size() == ending.chunks());
  }

  private boolean fill(Event.Request request) {
    Outcome outcome = request.outcome();
    boolean added =
        begin(
            new Event.Start(
                id,
                request.timeMicros(),
                request.attribution(),
                outcome.tokens().input(),
                outcome.stagesMicros()));
    added |= end(Ending.of(request));
    ChunkRun run = chunksOf(request);
    if (run != null) {
      added |= chunks.add(run);
    }
    return added;
  }

  /** The timed chunks that an event carries, if any. */
  static @Nullable ChunkRun chunksOf(Event event) {
    if (event instanceof Event.Tokens tokens) {
      return new ChunkRun(
          tokens.index(), tokens.timeMicros(), tokens.gapsMicros(), tokens.counts());
    }
    if (event instanceof Event.Request request && request.ttftMicros() != null) {
      long[] gaps = request.gapsMicros();
      return new ChunkRun(
          0,
          request.timeMicros() + request.ttftMicros(),
          gaps == null ? NO_GAPS : gaps,
          request.counts());
    }
    return null;
  }
}
