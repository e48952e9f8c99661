package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.clock.RunningTime;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Assembles the requests of one partition of an endless log, with timeouts, revisions of lost
 * requests and a duplicate horizon. The same events and heartbeats always give the same output.
 */
public final class LiveAssembler implements Journaled {
  private final Policy policy;
  private final ClosedRequests closed;
  private final Listener listener;
  private final long maxOpenBytes;
  private final OpenRequests open = new OpenRequests();
  private final RunningTime time;

  /** Hears what the assembler finds. */
  public interface Listener {
    void arrived(Identity identity, long arrivalMicros);

    /** A request closed. {@code replaced} is the lost record that this one revises, if any. */
    void closed(RequestRecord record, @Nullable RequestRecord replaced);

    /** Requests were closed before their timeout, because the open ones outgrew their memory. */
    void evicted(int requests);
  }

  public LiveAssembler(Policy policy, ClosedRequests closed, Listener listener, long maxOpenBytes) {
    this.policy = policy;
    this.closed = closed;
    this.listener = listener;
    this.maxOpenBytes = maxOpenBytes;
    this.time = new RunningTime(policy.timeouts().lost().plus(policy.timeouts().incomplete()));
  }

  /** Takes any event but a heartbeat, with the time at which the log took it. */
  public Disposition accept(Event event, long appendMicros) {
    TrackedRequest tracked = open.get(event.requestId());
    if (tracked != null) {
      return add(tracked, event, appendMicros);
    }
    byte[] entry = closed.get(RequestHash.of(event.requestId()));
    if (entry == null || isPastHorizon(entry)) {
      return add(track(new OpenRequest(event.requestId()), null), event, appendMicros);
    }
    ClosedEntry known = ClosedEntry.decode(event.requestId(), entry);
    if (known.pieces() == null || !known.pieces().add(event)) {
      return Disposition.DUPLICATE;
    }
    if (known.lost() == null) {
      return Disposition.TOO_LATE;
    }
    // That trial changed the pieces, so the request reopens from a fresh copy.
    OpenRequest pieces = requireNonNull(ClosedEntry.decode(event.requestId(), entry).pieces());
    return add(track(pieces, entry), event, appendMicros);
  }

  /**
   * Moves the clock to a heartbeat, and closes what has been silent for too long. Every event
   * appended before that heartbeat, on any partition, must have been accepted first.
   */
  public void advanceTo(long beatMicros) {
    time.advanceTo(beatMicros);
    long lostMicros = Micros.of(policy.timeouts().lost());
    long incompleteMicros = Micros.of(policy.timeouts().incomplete());
    List<TrackedRequest> silent = new ArrayList<>();
    for (TrackedRequest tracked : open.all()) {
      long limit = tracked.request().ending() == null ? lostMicros : incompleteMicros;
      // Running time never outruns append time, so the cheap test spares most conversions.
      if (beatMicros - tracked.lastSeenMicros() >= limit
          && time.sinceMicros(tracked.lastSeenMicros()) >= limit) {
        silent.add(tracked);
      }
    }
    silent.forEach(this::close);
  }

  /** Whether any closed request can be old enough to forget. */
  public boolean hasRunPastHorizon() {
    return time.nowMicros() > Micros.of(policy.timeouts().horizon());
  }

  /** Whether an entry of {@link ClosedRequests} is old enough to forget. */
  public boolean isPastHorizon(byte[] entry) {
    return time.nowMicros() - ClosedEntry.closedAtMicros(entry)
        > Micros.of(policy.timeouts().horizon());
  }

  public int openRequests() {
    return open.all().size();
  }

  /** Visits the requests that arrived before a time and have not ended. */
  public void forEachRunning(long arrivedBeforeMicros, Consumer<Identity> visitor) {
    for (TrackedRequest tracked : open.all()) {
      Event.Start start = tracked.request().start();
      if (start != null
          && tracked.request().ending() == null
          && start.timeMicros() < arrivedBeforeMicros) {
        visitor.accept(Identity.of(start.attribution(), Attribution.NONE));
      }
    }
  }

  private TrackedRequest track(OpenRequest request, byte @Nullable [] lostEntry) {
    TrackedRequest tracked = new TrackedRequest(request, lostEntry);
    open.put(tracked);
    return tracked;
  }

  private Disposition add(TrackedRequest tracked, Event event, long appendMicros) {
    OpenRequest request = tracked.request();
    boolean hadStart = request.start() != null;
    if (!open.add(tracked, event, appendMicros)) {
      return Disposition.DUPLICATE;
    }
    Event.Start start = request.start();
    if (!hadStart && start != null) {
      Ending ending = request.ending();
      listener.arrived(
          Identity.of(
              start.attribution(), ending == null ? Attribution.NONE : ending.attribution()),
          start.timeMicros());
    }
    if (request.isComplete()) {
      close(tracked);
    } else if (open.weightBytes() > maxOpenBytes && openRequests() > 1) {
      evictAllBut(tracked);
    }
    return Disposition.ACCEPTED;
  }

  /** Those with no end go first, the quietest first: they close as lost, which an end revises. */
  private void evictAllBut(TrackedRequest active) {
    List<TrackedRequest> candidates = new ArrayList<>(open.all());
    candidates.remove(active);
    candidates.sort(
        Comparator.comparing((TrackedRequest tracked) -> tracked.request().ending() != null)
            .thenComparingLong(TrackedRequest::lastSeenMicros));
    int evicted = 0;
    while (evicted < candidates.size() && open.weightBytes() > maxOpenBytes / 4 * 3) {
      close(candidates.get(evicted++));
    }
    listener.evicted(evicted);
  }

  private void close(TrackedRequest tracked) {
    OpenRequest request = tracked.request();
    byte[] lostEntry = tracked.lostEntry();
    RequestRecord replaced =
        lostEntry == null ? null : ClosedEntry.decode(request.id(), lostEntry).lostRecord(policy);
    RequestRecord record =
        Finisher.finish(request, replaced == null ? 0 : replaced.revision() + 1, policy);
    long closedAtMicros = Math.max(time.nowMicros(), time.at(tracked.lastSeenMicros()));
    open.remove(tracked);
    closed.put(RequestHash.of(request.id()), ClosedEntry.encode(closedAtMicros, request, record));
    listener.closed(record, replaced);
  }

  @Override
  public void writeChanges(StateWriter out) {
    time.write(out);
    open.writeChanges(out);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    time.write(out);
    open.writeSnapshot(out);
  }

  @Override
  public void replay(StateReader in) {
    time.read(in);
    open.replay(in);
  }
}
