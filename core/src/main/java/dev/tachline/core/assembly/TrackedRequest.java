package dev.tachline.core.assembly;

import dev.tachline.core.event.Event;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open request in a live pipeline: when it was last heard from, and how much of it is saved. */
final class TrackedRequest {
  private static final int FIXED_WEIGHT_BYTES = 800;

  private final OpenRequest request;

  /** Events that landed after a hole since the last save. */
  private final List<ChunkRun> unsavedStrays = new ArrayList<>(0);

  private byte @Nullable [] lostEntry;
  private long lastSeenMicros;
  private boolean saved;
  private boolean startSaved;
  private boolean endingSaved;
  private int headSaved;

  /** {@code lostEntry} is the closed entry of the lost record that this one will replace. */
  TrackedRequest(OpenRequest request, byte @Nullable [] lostEntry) {
    this.request = request;
    this.lostEntry = lostEntry;
  }

  OpenRequest request() {
    return request;
  }

  byte @Nullable [] lostEntry() {
    return lostEntry;
  }

  /** The append time of its latest event. */
  long lastSeenMicros() {
    return lastSeenMicros;
  }

  boolean wasEverSaved() {
    return saved;
  }

  long weightBytes() {
    Event.Start start = request.start();
    int entries =
        start == null ? 0 : start.attribution().labels().size() + start.stagesMicros().size();
    return FIXED_WEIGHT_BYTES
        + 160L * entries
        + request.chunks().weightBytes()
        + (lostEntry == null ? 0 : lostEntry.length);
  }

  /** Takes what is new in the event, and says whether anything was. A repeat keeps it alive too. */
  boolean add(Event event, long appendMicros) {
    lastSeenMicros = Math.max(lastSeenMicros, appendMicros);
    boolean added = request.add(event);
    if (added
        && saved
        && event instanceof Event.Tokens tokens
        && tokens.index() > request.chunks().headSize()) {
      unsavedStrays.add(
          new ChunkRun(tokens.index(), tokens.timeMicros(), tokens.gapsMicros(), tokens.counts()));
    }
    return added;
  }

  /** Writes only what is new, so that saving a long answer costs no more than its length. */
  void writeChanges(StateWriter out) {
    if (!saved) {
      writeAll(out);
      return;
    }
    List<ChunkRun> runs = new ArrayList<>(1 + unsavedStrays.size());
    if (request.chunks().headSize() > headSaved) {
      runs.add(request.chunks().headFrom(headSaved));
    }
    runs.addAll(unsavedStrays);
    out.number(lastSeenMicros);
    out.optionalBytes(null);
    Pieces.write(
        out, startSaved ? null : request.start(), endingSaved ? null : request.ending(), runs);
    markSaved();
  }

  void writeAll(StateWriter out) {
    out.number(lastSeenMicros);
    out.optionalBytes(lostEntry);
    Pieces.writeAll(out, request);
    markSaved();
  }

  void replay(StateReader in) {
    lastSeenMicros = in.number();
    byte[] entry = in.optionalBytes();
    lostEntry = entry == null ? lostEntry : entry;
    Pieces.readInto(request, in);
    markSaved();
  }

  private void markSaved() {
    saved = true;
    startSaved = request.start() != null;
    endingSaved = request.ending() != null;
    headSaved = request.chunks().headSize();
    unsavedStrays.clear();
  }
}
