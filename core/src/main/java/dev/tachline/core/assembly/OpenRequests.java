package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Event;
import dev.tachline.core.state.Journaled;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The open requests of one partition, with their weight and what has changed since the last save.
 */
final class OpenRequests implements Journaled {
  private final Map<String, TrackedRequest> byId = new HashMap<>();
  private final Set<TrackedRequest> changed = new HashSet<>();
  private final List<String> removed = new ArrayList<>();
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

  void put(TrackedRequest tracked) {
    byId.put(tracked.request().id(), tracked);
    weightBytes += tracked.weightBytes();
  }

  /** Gives the event to a request that is here, and says whether it added anything. */
  boolean add(TrackedRequest tracked, Event event, long appendMicros) {
    weightBytes -= tracked.weightBytes();
    boolean added = tracked.add(event, appendMicros);
    weightBytes += tracked.weightBytes();
    changed.add(tracked);
    return added;
  }

  /** Runs something else that changes a request that is here. */
  void change(TrackedRequest tracked, Runnable change) {
    weightBytes -= tracked.weightBytes();
    change.run();
    weightBytes += tracked.weightBytes();
    changed.add(tracked);
  }

  void remove(TrackedRequest tracked) {
    byId.remove(tracked.request().id());
    weightBytes -= tracked.weightBytes();
    changed.remove(tracked);
    if (tracked.wasEverSaved()) {
      removed.add(tracked.request().id());
    }
  }

  @Override
  public void writeChanges(StateWriter out) {
    write(out, changed, TrackedRequest::writeChanges);
  }

  @Override
  public void writeSnapshot(StateWriter out) {
    removed.clear();
    write(out, byId.values(), TrackedRequest::writeAll);
  }

  private void write(
      StateWriter out,
      Collection<TrackedRequest> requests,
      BiConsumer<TrackedRequest, StateWriter> writer) {
    out.number(removed.size());
    removed.forEach(out::text);
    out.number(requests.size());
    for (TrackedRequest tracked : requests) {
      out.text(tracked.request().id());
      writer.accept(tracked, out);
    }
    removed.clear();
    changed.clear();
  }

  @Override
  public void replay(StateReader in) {
    for (int left = in.length(); left > 0; left--) {
      weightBytes -= requireNonNull(byId.remove(in.text())).weightBytes();
    }
    for (int left = in.length(); left > 0; left--) {
      String id = in.text();
      TrackedRequest tracked = byId.get(id);
      if (tracked == null) {
        tracked = new TrackedRequest(new OpenRequest(id), null);
        put(tracked);
      }
      weightBytes -= tracked.weightBytes();
      tracked.replay(in);
      weightBytes += tracked.weightBytes();
    }
  }
}
