package dev.tachline.core.assembly;

import dev.tachline.core.event.Event;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An open request in a live pipeline: when it was last heard from, and how much of it is saved. */
final class TrackedRequest {
  private static final int MIN_SHELVED_CHUNKS = 128;

  /** Their positions stay on the heap, in up to half a megabyte, so it takes more to gain. */
  private static final int MIN_SHELVED_STRAYS = 50_000;

  /** Where {@link OpenRequests} lists this as changed; negative if it does not. */
  int placeInChanged = -1;

  private final long serial;
  private final OpenRequest request;
  private final Pulse pulse = new Pulse();

  /** Events that landed after a hole since the last save; null while there are none. */
  private @Nullable List<ChunkRun> unsavedStrays;

  private byte @Nullable [] retraction;
  private long lastSeenMicros;
  private int segments;
  private boolean saved;
  private boolean startSaved;
  private boolean endingSaved;
  private boolean straysShelved;

  TrackedRequest(long serial, OpenRequest request, byte @Nullable [] retraction) {
    this.serial = serial;
    this.request = request;
    this.retraction = retraction;
  }

  long serial() {
    return serial;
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

  /** Whether the journal cannot say what happened as a change to what it has. */
  boolean needsWholeSave() {
    return !saved || straysShelved;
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
    if (added && saved && request.chunks().strayCount() > 0) {
      ChunkRun run = OpenRequest.chunksOf(event);
      if (run != null && run.index() + run.chunks() > request.chunks().headEnd()) {
        unsavedStrays = unsavedStrays == null ? new ArrayList<>() : unsavedStrays;
        unsavedStrays.add(run);
      }
    }
    return added;
  }

  void seenNoLaterThan(long appendMicros) {
    lastSeenMicros = Math.min(lastSeenMicros, appendMicros);
  }

  /** Moves chunks off the heap, where there are enough to be worth an entry in the store. */
  void shelve(Shelf shelf) {
    Chunks chunks = request.chunks();
    if (chunks.headEnd() - chunks.headStart() >= MIN_SHELVED_CHUNKS) {
      shelf.putSegment(request.id(), segments++, out -> Pieces.write(out, chunks.headRun()));
      chunks.forgetBefore(chunks.headEnd());
    }
    if (chunks.strayCount() >= MIN_SHELVED_STRAYS) {
      shelf.putSegment(request.id(), segments++, chunks::moveStraysTo);
      unsavedStrays = null;
      straysShelved = true;
    }
  }

  boolean hasChunksToShelve() {
    Chunks chunks = request.chunks();
    return chunks.headEnd() - chunks.headStart() >= MIN_SHELVED_CHUNKS
        || chunks.strayCount() >= MIN_SHELVED_STRAYS;
  }

  /** The request with all its chunks, which the shelf then no longer holds. */
  OpenRequest takeWhole(Shelf shelf) {
    return segments == 0 ? request : shelf.takeSegments(request, segments);
  }

  /** Writes only what is new, so that saving a long answer costs no more than its length. */
  void writeChanges(StateWriter out) {
    writeHeader(out);
    pulse.write(out, lastSeenMicros, false);
    Pieces.begin(out, startSaved ? null : request.start(), endingSaved ? null : request.ending());
    request.chunks().writeNewHead(out);
    if (unsavedStrays != null) {
      unsavedStrays.forEach(run -> Pieces.write(out, run));
    }
    Pieces.end(out);
    markSaved();
  }

  void writeAll(StateWriter out) {
    out.optionalBytes(retraction);
    out.optionalBytes(request.chunks().forgottenStrays());
    writeHeader(out);
    pulse.write(out, lastSeenMicros, true);
    Pieces.writeAll(out, request);
    markSaved();
  }

  private void writeHeader(StateWriter out) {
    out.number(lastSeenMicros);
    out.number(segments);
    out.number(request.chunks().headStart());
  }

  /** Reads what {@link #writeAll} wrote if {@code whole}, and else {@link #writeChanges}. */
  void replay(StateReader in, boolean whole) {
    if (whole) {
      retraction = in.optionalBytes();
      Optional.ofNullable(in.optionalBytes()).ifPresent(request.chunks()::restoreForgottenStrays);
    }
    lastSeenMicros = in.number();
    segments = in.integer();
    request.chunks().forgetBefore(in.integer());
    pulse.replay(in, lastSeenMicros);
    Pieces.readInto(request, in);
    markSaved();
  }

  private void markSaved() {
    saved = true;
    startSaved = request.start() != null;
    endingSaved = request.ending() != null;
    straysShelved = false;
    request.chunks().markSaved();
    unsavedStrays = null;
  }
}
