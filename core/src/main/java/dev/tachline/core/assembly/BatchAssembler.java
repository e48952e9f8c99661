package dev.tachline.core.assembly;

import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.Summary;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Assembles the requests of a finite input. Nothing times out before the input ends. */
public final class BatchAssembler {
  private final Policy policy;
  private final Consumer<RequestRecord> output;
  private final Map<String, OpenRequest> open = new LinkedHashMap<>();
  private final HashedIds completed = new HashedIds();
  private final BatchStages stages;

  /** Each request goes to {@code output} once, as soon as it is complete. */
  public BatchAssembler(Policy policy, Consumer<RequestRecord> output) {
    this(policy, output, (series, samples) -> {});
  }

  /** The same, and stages that come after their request's record go to {@code lateStages}. */
  public BatchAssembler(
      Policy policy, Consumer<RequestRecord> output, BiConsumer<Identity, Summary> lateStages) {
    this.policy = policy;
    this.output = output;
    this.stages = new BatchStages(completed, lateStages);
  }

  /** Takes any event but a heartbeat. Nothing is ever too late. */
  public Disposition accept(Event event) {
    if (event instanceof Event.Stages timings) {
      return stages.accept(timings) ? Disposition.ACCEPTED : Disposition.DUPLICATE;
    }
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
      close(request);
    }
    return Disposition.ACCEPTED;
  }

  /** Ends the input: what is still open is closed as lost or incomplete. */
  public void finish() {
    open.values().forEach(this::close);
    open.clear();
  }

  /** How many request ids have stages, and no finished, traced request to give them to. */
  public int unmatchedStages() {
    return stages.waiting();
  }

  private void close(OpenRequest request) {
    output.accept(stages.complete(Finisher.finish(request, 0, policy)));
  }
}
