package dev.tachline.core.assembly;

import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What the assembler keeps in its {@link RequestStore}. Every entry begins with the running time
 * from which the horizon counts. Under a request's own hash is how it closed. Under keys derived
 * from that are the pieces of a lost request, stages that came before their request closed, and the
 * chunks that an open one moved off the heap.
 */
final class Shelf {
  private static final long NEVER_EXPIRES = Long.MAX_VALUE;
  private static final int PIECES_SLOT = 1;
  private static final int STAGES_SLOT = 2;
  private static final int FIRST_SEGMENT_SLOT = 3;

  private final RequestStore store;

  /**
   * How a request closed.
   *
   * @param coverage null for a complete request
   * @param retraction null unless it was lost; else what {@link Retraction#read} takes
   * @param target null unless stages may still be added to it
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Closed(
      long atMicros,
      @Nullable Coverage coverage,
      byte @Nullable [] retraction,
      @Nullable StageTarget target) {}

  Shelf(RequestStore store) {
    this.store = store;
  }

  static long closedAtMicros(byte[] entry) {
    return new StateReader(entry).number();
  }

  void putClosed(long atMicros, OpenRequest request, RequestRecord record, Policy policy) {
    RequestHash hash = RequestHash.of(request.id());
    byte[] retraction = null;
    if (record.status() == Status.LOST) {
      StateWriter counted = new StateWriter();
      Retraction.write(counted, record, policy);
      retraction = counted.toBytes();
      StateWriter pieces = entry(atMicros);
      Pieces.writeAll(pieces, request);
      store.put(slot(hash, PIECES_SLOT), pieces.toBytes());
    }
    putClosed(
        hash,
        new Closed(
            atMicros,
            request.isComplete() ? null : Coverage.of(record),
            retraction,
            StageRules.takesStages(record) ? StageTarget.of(record, policy) : null));
  }

  void putClosed(RequestHash hash, Closed closed) {
    StateWriter out = entry(closed.atMicros());
    out.flag(closed.coverage() != null);
    if (closed.coverage() != null) {
      closed.coverage().write(out);
    }
    out.optionalBytes(closed.retraction());
    out.flag(closed.target() != null);
    if (closed.target() != null) {
      closed.target().write(out);
    }
    store.put(hash, out.toBytes());
  }

  @Nullable Closed closed(String requestId) {
    byte[] entry = store.get(RequestHash.of(requestId));
    if (entry == null) {
      return null;
    }
    StateReader in = new StateReader(entry);
    return new Closed(
        in.number(),
        in.flag() ? Coverage.read(in) : null,
        in.optionalBytes(),
        in.flag() ? StageTarget.read(in) : null);
  }

  void putWaitingStages(long atMicros, String requestId, Map<String, Long> stagesMicros) {
    StateWriter out = entry(atMicros);
    out.map(stagesMicros, out::number);
    store.put(slot(RequestHash.of(requestId), STAGES_SLOT), out.toBytes());
  }

  /** Empty once they have expired, whether or not a sweep has come by. */
  Map<String, Long> waitingStages(String requestId, LongPredicate expired) {
    byte[] entry = store.get(slot(RequestHash.of(requestId), STAGES_SLOT));
    if (entry == null) {
      return Map.of();
    }
    StateReader in = new StateReader(entry);
    return expired.test(in.number()) ? Map.of() : in.map(in::number);
  }

  void removeWaitingStages(String requestId) {
    store.remove(slot(RequestHash.of(requestId), STAGES_SLOT));
  }

  /** The pieces of a lost request; null if a sweep under a shorter horizon has taken them. */
  @Nullable OpenRequest lostPieces(String requestId) {
    OpenRequest request = new OpenRequest(requestId);
    return readInto(request, slot(RequestHash.of(requestId), PIECES_SLOT)) ? request : null;
  }

  void putSegment(String requestId, int number, Consumer<StateWriter> writeRuns) {
    StateWriter out = entry(NEVER_EXPIRES);
    Pieces.begin(out, null, null);
    writeRuns.accept(out);
    Pieces.end(out);
    store.put(slot(RequestHash.of(requestId), FIRST_SEGMENT_SLOT + number), out.toBytes());
  }

  /** The whole request, with its segments taken out of the store. */
  OpenRequest takeSegments(OpenRequest rest, int segments) {
    OpenRequest whole = new OpenRequest(rest.id());
    Optional.ofNullable(rest.start()).ifPresent(whole::begin);
    Optional.ofNullable(rest.ending()).ifPresent(whole::end);
    for (int number = 0; number < segments; number++) {
      RequestHash key = slot(RequestHash.of(rest.id()), FIRST_SEGMENT_SLOT + number);
      if (!readInto(whole, key)) {
        throw new IncompatibleStateException(
            "Chunks of an open request are missing from the store. Its changelog topic has lost records.");
      }
      store.remove(key);
    }
    rest.chunks().runs().forEach(whole.chunks()::add);
    return whole;
  }

  private boolean readInto(OpenRequest request, RequestHash key) {
    byte[] entry = store.get(key);
    if (entry != null) {
      StateReader in = new StateReader(entry);
      in.number();
      Pieces.readInto(request, in);
    }
    return entry != null;
  }

  private static StateWriter entry(long atMicros) {
    StateWriter out = new StateWriter();
    out.number(atMicros);
    return out;
  }

  private static RequestHash slot(RequestHash request, int slot) {
    return new RequestHash(request.high(), request.low() + slot);
  }
}
