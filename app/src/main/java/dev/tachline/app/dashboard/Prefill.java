package dev.tachline.app.dashboard;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.request.RequestRecord;

/**
 * When a request's prompt was processed. It ends with the first token.
 *
 * @param timed false if the sender timed no prefill, so that the span may hold some waiting too
 */
record Prefill(RequestRecord request, long startMicros, long endMicros, boolean timed) {
  /** The request must have a TTFT. */
  static Prefill of(RequestRecord request) {
    long ttftMicros = requireNonNull(request.latency().ttftMicros());
    long endMicros = requireNonNull(request.arrivalMicros()) + ttftMicros;
    Long statedMicros = request.stagesMicros().get("prefill");
    long lengthMicros =
        statedMicros != null
            ? Math.min(statedMicros, ttftMicros)
            : Math.max(0, ttftMicros - request.stagesMicros().getOrDefault("queue", 0L));
    return new Prefill(request, endMicros - lengthMicros, endMicros, statedMicros != null);
  }
}
