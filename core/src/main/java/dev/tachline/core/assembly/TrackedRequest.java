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
  private final OpenRequest request;
  private final Pulse pulse = new Pulse();

  /** Events that landed after a hole since the last save. */
  private final List<ChunkRun> unsavedStrays = new ArrayList<>(0);

  private byte @Nullable [] retraction;
  private long lastSeenMicros;
  private int segments;
  private boolean saved;
  private boolean startSaved;
  private boolean endingSaved;
  private int headSaved;

  /** {@code retraction} takes back the lost record that this request's next one will replace. */
  TrackedRequest(OpenRequest request, byte @Nullable [] retraction) {
    this.request = request;
    this.retraction = retraction;
  }

  OpenRequest request() {
    return request;
  }

  Pulse pulse() {
    return pulse;
  }

  @Nullable Retraction retraction() {
    return retraction == null ? null : Retraction.read(new StateReader(retraction));
  }

  /** The append time of its latest event. */
  long lastSeenMicros() {
    return lastSeenMicros;
  }

  boolean wasEverSaved() {
    return saved;
  }

  long weightBytes() {
    return request.weightBytes() + (retraction == null ? 0 : retraction.length);
  }

  /** Takes what is new in the event, and says whether anything was. A repeat keeps it alive too. */
  boolean add(Event event, long appendMicros) {
    lastSeenMicros = Math.max(lastSeenMicros, appendMicros);
    boolean added = request.add(event);
    if (added) {
      pulse.note(event, appendMicros);
    }
    if (added
        && saved
        && event instanceof Event.Tokens tokens
        && tokens.index() > request.chunks().headEnd()) {
      unsavedStrays.add(
          new ChunkRun(tokens.index(), tokens.timeMicros(), tokens.gapsMicros(), tokens.counts()));
    }
    return added;
  }

  void seenNoLaterThan(long appendMicros) {
    lastSeenMicros = Math.min(lastSeenMicros, appendMicros);
  }

  /** Moves the chunks before the first hole off the heap. There must be some. */
  void shelveHead(Shelf shelf) {
    Chunks chunks = request.chunks();
    shelf.putSegment(request.id(), segments++, chunks.headFrom(chunks.headStart()));
    chunks.forgetBefore(chunks.headEnd());
    headSaved = chunks.headEnd();
  }

  /** The request with all its chunks, which the shelf then no longer holds. */
  OpenRequest takeWhole(Shelf shelf) {
    return segments == 0 ? request : shelf.takeSegments(request, segments);
  }

  /** Writes only what is new, so that saving a long answer costs no more than its length. */
  void writeChanges(StateWriter out) {
    if (!saved) {
      writeAll(out);
      return;
    }
    List<ChunkRun> runs = new ArrayList<>(1 + unsavedStrays.size());
    if (request.chunks().headEnd() > headSaved) {
      runs.add(request.chunks().headFrom(headSaved));
    }
    runs.addAll(unsavedStrays);
    writeHeader(out, null);
    pulse.write(out, lastSeenMicros, false);
    Pieces.write(
        out, startSaved ? null : request.start(), endingSaved ? null : request.ending(), runs);
    markSaved();
  }

  void writeAll(StateWriter out) {
    writeHeader(out, retraction);
    pulse.write(out, lastSeenMicros, true);
    Pieces.writeAll(out, request);
    markSaved();
  }

  private void writeHeader(StateWriter out, byte @Nullable [] newRetraction) {
    out.number(lastSeenMicros);
    out.number(segments);
    out.number(request.chunks().headStart());
    out.optionalBytes(newRetraction);
  }

  void replay(StateReader in) {
    lastSeenMicros = in.number();
    segments = in.integer();
    request.chunks().forgetBefore(in.integer());
    byte[] written = in.optionalBytes();
    retraction = written == null ? retraction : written;
    pulse.replay(in, lastSeenMicros);
    Pieces.readInto(request, in);
    markSaved();
  }

  private void markSaved() {
    saved = true;
    startSaved = request.start() != null;
    endingSaved = request.ending() != null;
    headSaved = request.chunks().headEnd();
    unsavedStrays.clear();
  }
}
