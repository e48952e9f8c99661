package dev.tachline.core.assembly;

import dev.tachline.core.clock.RunningTime;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Assembles the requests of one partition of an endless log, with timeouts, revisions of lost
 * requests and a duplicate horizon.
 */
public final class LiveAssembler implements Journaled {
  private final PolicySource policy;
  private final Shelf shelf;
  private final Listener listener;
  private final LongSupplier maxOpenBytes;
  private final OpenRequests open = new OpenRequests();
  private final RunningTime time;
  private final LiveStages stages;

  /** Hears what the assembler finds. */
  public interface Listener {
    void arrived(Identity identity, long arrivalMicros);

    /** A request closed. {@code replaced} is the lost record that this one revises, if any. */
    void closed(RequestRecord record, @Nullable Retraction replaced);

    /** A closed request gained stages. {@code samples} is null if no summary holds its stages. */
    void staged(LateStages stages, @Nullable StageSamples samples);

    /** Follows {@link #closed}, with what the start said, if one came, and how the events came. */
    default void observed(RequestRecord record, @Nullable Attribution started, Pulse pulse) {}

    /** Requests were closed before their timeout, because there were too many for the heap. */
    void evicted(int requests);
  }

  public LiveAssembler(
      PolicySource policy, RequestStore store, Listener listener, LongSupplier maxOpenBytes) {
    this.policy = policy;
    this.shelf = new Shelf(store);
    this.listener = listener;
    this.maxOpenBytes = maxOpenBytes;
    this.time =
        new RunningTime(
            policy.current().timeouts().lost().plus(policy.current().timeouts().incomplete()));
    this.stages = new LiveStages(shelf, this::isPastHorizon, listener);
  }

  /** Takes any event but a heartbeat, with the time at which the log took it. */
  public Disposition accept(Event event, long appendMicros) {
    if (event instanceof Event.Stages timings) {
      return stages.accept(timings, Math.max(time.nowMicros(), time.at(appendMicros)));
    }
    String id = event.requestId();
    TrackedRequest tracked = open.get(id);
    if (tracked != null) {
      return add(tracked, event, appendMicros);
    }
    Shelf.Closed closed = shelf.closed(id);
    if (closed == null || isPastHorizon(closed.atMicros())) {
      return add(open.track(new OpenRequest(id), null), event, appendMicros);
    }
    if (closed.coverage() == null || !closed.coverage().lacksPartOf(event)) {
      return Disposition.DUPLICATE;
    }
    OpenRequest lost = closed.retraction() == null ? null : shelf.lostPieces(id);
    return lost == null
        ? Disposition.TOO_LATE
        : add(open.track(lost, closed.retraction()), event, appendMicros);
  }

  /**
   * Moves the clock to a heartbeat, and closes what has been silent for too long. Every event
   * appended before that heartbeat, on any partition, must have been accepted first.
   */
  public void advanceTo(long beatMicros) {
    time.advanceTo(beatMicros);
    long lostMicros = Micros.of(policy.current().timeouts().lost());
    long incompleteMicros = Micros.of(policy.current().timeouts().incomplete());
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

  /** A broker's clock was set back to this time, so no request may wait for a later one. */
  public void setBackTo(long appendMicros) {
    open.all()
        .forEach(tracked -> open.change(tracked, () -> tracked.seenNoLaterThan(appendMicros)));
  }

  /** Whether any closed request can be old enough to forget. */
  public boolean hasRunPastHorizon() {
    return isPastHorizon(0);
  }

  /** Whether an entry of the {@link RequestStore} is old enough to forget. */
  public boolean hasExpired(byte[] entry) {
    return isPastHorizon(Shelf.closedAtMicros(entry));
  }

  public int openRequests() {
    return open.all().size();
  }

  public boolean isOpen(String requestId) {
    return open.get(requestId) != null;
  }

  /** Drops the request with no record if it is open, and says whether it was. */
  public boolean abandon(String requestId) {
    TrackedRequest tracked = open.get(requestId);
    if (tracked != null) {
      open.remove(tracked);
    }
    return tracked != null;
  }

  /** Drops every open request with no record, for input that stops short. Returns their ids. */
  public List<String> abandonOpen() {
    List<TrackedRequest> all = List.copyOf(open.all());
    all.forEach(open::remove);
    return all.stream().map(tracked -> tracked.request().id()).toList();
  }

  /** Takes out the open requests that leave, each in the form that {@link #adopt} takes. */
  public Map<String, byte[]> giveUp(Predicate<String> leaves) {
    Map<String, byte[]> leaving = new LinkedHashMap<>();
    for (TrackedRequest tracked : List.copyOf(open.all())) {
      if (leaves.test(tracked.request().id())) {
        StateWriter out = new StateWriter();
        tracked.writeAll(out);
        leaving.put(tracked.request().id(), out.toBytes());
        open.remove(tracked);
      }
    }
    return leaving;
  }

  /** Takes over another partition's open request. The next save must be a snapshot. */
  public void adopt(String requestId, byte[] state) {
    open.adopt(requestId, new StateReader(state));
  }

  /** The time that timeouts and the horizon have counted. */
  public long runningMicros() {
    return time.nowMicros();
  }

  public void takeTimeOf(LiveAssembler other) {
    StateWriter out = new StateWriter();
    other.time.write(out);
    time.read(new StateReader(out.toBytes()));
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

  /** Visits the open requests whose start has come, with what it said. */
  public void forEachStarted(BiConsumer<Attribution, Pulse> visitor) {
    for (TrackedRequest tracked : open.all()) {
      Event.Start start = tracked.request().start();
      if (start != null) {
        visitor.accept(start.attribution(), tracked.pulse());
      }
    }
  }

  private boolean isPastHorizon(long closedAtMicros) {
    return time.nowMicros() - closedAtMicros > Micros.of(policy.current().timeouts().horizon());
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
    } else if (open.weightBytes() > maxOpenBytes.getAsLong()) {
      makeRoom(tracked);
    }
    return Disposition.ACCEPTED;
  }

  /**
   * Moves the longest answers off the heap, which changes no result. Only if that is not enough
   * does it close requests: first those with no end, which an end still revises, quietest first.
   */
  private void makeRoom(TrackedRequest active) {
    long eighth = maxOpenBytes.getAsLong() / 8;
    List<TrackedRequest> requests = new ArrayList<>(open.all());
    requests.sort(Comparator.comparingLong(TrackedRequest::weightBytes).reversed());
    for (TrackedRequest tracked : requests) {
      if (open.weightBytes() > 6 * eighth && tracked.hasChunksToShelve()) {
        open.change(tracked, () -> tracked.shelve(shelf));
      }
    }
    requests.remove(active);
    if (open.weightBytes() <= 7 * eighth || requests.isEmpty()) {
      return;
    }
    requests.sort(
        Comparator.comparing((TrackedRequest tracked) -> tracked.request().ending() != null)
            .thenComparingLong(TrackedRequest::lastSeenMicros));
    int evicted = 0;
    while (evicted < requests.size() && open.weightBytes() > 6 * eighth) {
      close(requests.get(evicted++));
    }
    listener.evicted(evicted);
  }

  private void close(TrackedRequest tracked) {
    open.remove(tracked);
    OpenRequest request = tracked.takeWhole(shelf);
    Retraction replaced = tracked.retraction();
    RequestRecord record =
        stages.complete(
            Finisher.finish(
                request,
                replaced == null ? 0 : replaced.record().revision() + 1,
                policy.current()));
    shelf.putClosed(
        Math.max(time.nowMicros(), time.at(tracked.lastSeenMicros())),
        request,
        record,
        policy.current());
    listener.closed(record, replaced);
    Event.Start start = request.start();
    listener.observed(record, start == null ? null : start.attribution(), tracked.pulse());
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
