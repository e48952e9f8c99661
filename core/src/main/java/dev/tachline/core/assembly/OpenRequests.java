package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Event;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The open requests of one partition, with their weight and what has changed since the last save.
 * The journal gives a request's id once, with a serial number that stands for it from then on.
 */
final class OpenRequests implements Journaled {
  /** In order of arrival, which is about their order in memory, so a census is quick. */
  private final Map<String, TrackedRequest> byId = new LinkedHashMap<>();

  /** Each knows its place here, so that joining and leaving take no search. */
  private final List<TrackedRequest> changed = new ArrayList<>();

  private final List<Long> removed = new ArrayList<>();

  /** Needed only while the journal is replayed. */
  private Map<Long, TrackedRequest> bySerial = new HashMap<>();

  private long nextSerial;
  private long weightBytes;

  @Nullable TrackedRequest get(String id) {
    return byId.get(id);
  }

  Collection<TrackedRequest> all() {
    return byId.values();
  }

  long weightBytes() {
    return weightBytes;
  }

  /** {@code retraction} takes back the lost record that this request's next one will replace. */
  TrackedRequest track(OpenRequest request, byte @Nullable [] retraction) {
    return put(new TrackedRequest(nextSerial++, request, retraction));
  }

  /** Gives the event to a request that is here, and says whether it added anything. */
  boolean add(TrackedRequest tracked, Event event, long appendMicros) {
    weightBytes -= tracked.weightBytes();
    boolean added = tracked.add(event, appendMicros);
    weightBytes += tracked.weightBytes();
    markChanged(tracked);
    return added;
  }

  /** Runs something else that changes a request that is here. */
  void change(TrackedRequest tracked, Runnable change) {
    weightBytes -= tracked.weightBytes();
    change.run();
    weightBytes += tracked.weightBytes();
    markChanged(tracked);
  }

  void remove(TrackedRequest tracked) {
    drop(tracked);
    if (tracked.placeInChanged >= 0) {
      TrackedRequest last = changed.remove(changed.size() - 1);
      if (last != tracked) {
        last.placeInChanged = tracked.placeInChanged;
        changed.set(last.placeInChanged, last);
      }
    }
    if (tracked.wasEverSaved()) {
      removed.add(tracked.serial());
    }
  }

  /** Takes a request as another partition wrote it whole. The next save must be a snapshot. */
  void adopt(String id, StateReader whole) {
    TrackedRequest tracked = new TrackedRequest(nextSerial++, new OpenRequest(id), null);
    tracked.replay(whole, true);
    put(tracked);
  }

  private TrackedRequest put(TrackedRequest tracked) {
    byId.put(tracked.request().id(), tracked);
    weightBytes += tracked.weightBytes();
    return tracked;
  }

  private void drop(TrackedRequest tracked) {
    byId.remove(tracked.request().id());
    weightBytes -= tracked.weightBytes();
  }

  private void markChanged(TrackedRequest tracked) {
    if (tracked.placeInChanged < 0) {
      tracked.placeInChanged = changed.size();
      changed.add(tracked);
    }
  }

  @Override
  public void writeChanges(StateWriter out) {
    write(out, changed, false);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    removed.clear();
    write(out, byId.values(), true);
  }

  private void write(StateWriter out, Collection<TrackedRequest> requests, boolean snapshot) {
    out.number(nextSerial);
    out.number(removed.size());
    removed.forEach(serial -> out.number(nextSerial - serial));
    out.number(requests.size());
    for (TrackedRequest tracked : requests) {
      out.number(nextSerial - tracked.serial());
      if (out.flag(snapshot || tracked.needsWholeSave())) {
        out.text(tracked.request().id());
        tracked.writeAll(out);
      } else {
        tracked.writeChanges(out);
      }
      tracked.placeInChanged = -1;
    }
    removed.clear();
    changed.clear();
    bySerial = bySerial.isEmpty() ? bySerial : new HashMap<>();
  }

  @Override
  public void replay(StateReader in) {
    nextSerial = in.number();
    for (int left = in.length(); left > 0; left--) {
      drop(requireNonNull(bySerial.remove(nextSerial - in.number())));
    }
    for (int left = in.length(); left > 0; left--) {
      long serial = nextSerial - in.number();
      TrackedRequest tracked = bySerial.get(serial);
      boolean whole = in.flag();
      if (whole) {
        if (tracked != null) {
          drop(tracked);
        }
        tracked = put(new TrackedRequest(serial, new OpenRequest(in.text()), null));
        bySerial.put(serial, tracked);
      }
      weightBytes -= requireNonNull(tracked).weightBytes();
      tracked.replay(in, whole);
      weightBytes += tracked.weightBytes();
    }
  }
}
