package dev.tachline.core.diagnosis;

import dev.tachline.core.event.Status;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads what it can from requests that did not end well. */
final class Endings {
  /** A request with no end that was heard from within this time may simply still be running. */
  private static final long SILENCE_MICROS = 30_000_000;

  private Endings() {}

  /** The requests are one model's, in order of arrival. */
  static void interpret(List<Observation> requests) {
    long endMicros = requests.stream().mapToLong(each -> each.finishMicros).max().orElse(0);
    Measure ttft = each -> each.ttft;
    double usualWait = ttft.quantile(requests, 0.5);
    Map<String, Long> lastServedArrival = new HashMap<>();
    Set<Integer> failedParents = new HashSet<>();
    for (Observation request : requests) {
      if (request.hasFirstToken()) {
        lastServedArrival.put(request.node, request.arrivalMicros);
      }
      request.retry = request.parentHash != 0 && failedParents.contains(request.parentHash);
      if (request.status != Status.OK) {
        failedParents.add(request.parentHash);
      }
    }
    for (Observation request : requests) {
      boolean lost = request.status == Status.LOST;
      // Nothing that came later has been served there, so it was still in the queue.
      boolean queued =
          lost
              && !request.hasFirstToken()
              && request.arrivalMicros > lastServedArrival.getOrDefault(request.node, 0L);
      request.failed |= lost && !queued && endMicros - request.finishMicros > SILENCE_MICROS;
      if (queued || (request.status == Status.CANCELLED && !request.hasFirstToken())) {
        double atLeast =
            (double) ((queued ? endMicros : request.finishMicros) - request.arrivalMicros);
        request.waited = atLeast > usualWait ? atLeast : Double.NaN;
      }
    }
  }
}
