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
import org.jspecify.annotations.Nullable;

/** Assembles the requests of a finite input. Nothing times out before the input ends. */
public final class BatchAssembler {
  private final Policy policy;
  private final Consumer<RequestRecord> output;
  private final Map<String, OpenRequest> open = new LinkedHashMap<>();
  private final HashedIds completed = new HashedIds();
  private final BatchStages stages;
  private long openBytes;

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
    OpenRequest request = open(event.requestId());
    if (request == null) {
      return Disposition.DUPLICATE;
    }
    openBytes -= request.weightBytes();
    return settle(request, request.add(event));
  }

  /** Takes several pieces of a request as one event. */
  Disposition accept(OpenRequest pieces) {
    OpenRequest request = open(pieces.id());
    if (request == null) {
      return Disposition.DUPLICATE;
    }
    openBytes -= request.weightBytes();
    Event.Start start = pieces.start();
    Ending ending = pieces.ending();
    boolean added = start != null && request.begin(start);
    added |= ending != null && request.end(ending);
    int chunks = request.chunks().size();
    pieces.chunks().runs().forEach(request.chunks()::add);
    return settle(request, added || request.chunks().size() > chunks);
  }

  /** Null if the request has completed. */
  private @Nullable OpenRequest open(String id) {
    OpenRequest request = open.get(id);
    if (request == null && !completed.contains(id)) {
      request = new OpenRequest(id);
      open.put(id, request);
      openBytes += request.weightBytes();
    }
    return request;
  }

  private Disposition settle(OpenRequest request, boolean added) {
    if (request.isComplete()) {
      open.remove(request.id());
      close(request);
    } else {
      openBytes += request.weightBytes();
    }
    return added ? Disposition.ACCEPTED : Disposition.DUPLICATE;
  }

  boolean hasCompleted(String requestId) {
    return completed.contains(requestId);
  }

  /** An estimate of the heap that this takes. */
  long weightBytes() {
    return openBytes + completed.weightBytes() + stages.weightBytes();
  }

  /** Gives up all that it holds of requests that have not completed. */
  void moveUnfinishedTo(Piles piles) {
    open.values().forEach(piles::add);
    open.clear();
    openBytes = 0;
    stages.moveUnfinishedTo(piles);
  }

  /** Ends the input: what is still open is closed as lost or incomplete. */
  public void finish() {
    open.values().forEach(this::close);
    open.clear();
    openBytes = 0;
  }

  /** How many request ids have stages, and no finished, traced request to give them to. */
  public int unmatchedStages() {
    return stages.waiting();
  }

  private void close(OpenRequest request) {
    output.accept(stages.complete(Finisher.finish(request, 0, policy)));
  }
}
