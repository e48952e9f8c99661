package dev.tachline.core.assembly;

import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Assembles the requests of a finite input. Nothing times out before the input ends. */
public final class BatchAssembler {
  private final Policy policy;
  private final Consumer<RequestRecord> output;
  private final Map<String, OpenRequest> open = new LinkedHashMap<>();
  private final HashedIds completed = new HashedIds();

  /** Each request goes to {@code output} once, as soon as it is complete. */
  public BatchAssembler(Policy policy, Consumer<RequestRecord> output) {
    this.policy = policy;
    this.output = output;
  }

  /** Takes any event but a heartbeat. Nothing is ever too late. */
  public Disposition accept(Event event) {
    String id = event.requestId();
    OpenRequest request = open.get(id);
    if (request == null) {
      if (completed.contains(id)) {
        return Disposition.DUPLICATE;
      }
      request = new OpenRequest(id);
      open.put(id, request);
    }
    if (!request.add(event)) {
      return Disposition.DUPLICATE;
    }
    if (request.isComplete()) {
      open.remove(id);
      completed.add(id);
      output.accept(Finisher.finish(request, 0, policy));
    }
    return Disposition.ACCEPTED;
  }

  /** Ends the input: what is still open is closed as lost or incomplete. */
  public void finish() {
    for (OpenRequest request : open.values()) {
      completed.add(request.id());
      output.accept(Finisher.finish(request, 0, policy));
    }
    open.clear();
  }
}
