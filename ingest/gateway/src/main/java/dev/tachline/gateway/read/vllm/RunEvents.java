package dev.tachline.gateway.read.vllm;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Limits;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.imported.Retelling;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Retells a run as the events that a serving node would have sent. */
final class RunEvents {
  /** Three bytes is the most that one char takes in UTF-8. */
  private static final int MAX_LABEL_CHARACTERS = Limits.MAX_TEXT_BYTES / 3;

  private static final List<String> LABEL_KEYS =
      List.of("backend", "label", "request_rate", "max_concurrency", "tag", "dataset_name");

  private final Run run;
  private final Timetable timetable;
  private final long line;
  private final EventSink sink;
  private final String runId;
  private final Attribution attribution;

  RunEvents(Run run, Timetable timetable, ReadOptions options, long line, EventSink sink) {
    this.run = run;
    this.timetable = timetable;
    this.line = line;
    this.sink = sink;
    this.runId = run.id();
    this.attribution = Retelling.attribution(options, run.text("model_id"), labels());
  }

  void emit(GapSpool gaps) throws IOException {
    gaps.rewind();
    for (int request = 0; request < run.requests(); request++) {
      long[] gapsMicros = nextGaps(gaps, request);
      String fault = run.arrays.faults.get(request);
      List<Event> events = List.of();
      try {
        events = fault == null ? events(request, gapsMicros) : events;
      } catch (InvalidEventException e) {
        fault = "Request " + request + " of the run: " + e.reason();
      }
      if (fault != null) {
        Retelling.reject(Fault.INVALID, fault, line, sink);
      }
      for (Event event : events) {
        sink.event(event, line, () -> EventJson.write(event));
      }
    }
  }

  /** Rounds each chunk's time, not each gap, so that a long answer gathers no drift. */
  private long[] nextGaps(GapSpool gaps, int request) throws IOException {
    double ttft = run.ttftMicros(request) == null ? 0 : run.arrays.ttfts.get(request);
    long[] gapsMicros = new long[(int) run.arrays.gapCounts.get(request)];
    long previous = Run.micros(ttft);
    double sum = 0;
    for (int i = 0; i < gapsMicros.length; i++) {
      sum += gaps.next();
      long time = Run.micros(ttft + sum);
      gapsMicros[i] = time - previous;
      previous = time;
    }
    return gapsMicros;
  }

  // On JDK 17, NullAway cannot see that an array parameter in another module is nullable.
  @SuppressWarnings("NullAway")
  private List<Event> events(int request, long[] gaps) {
    String id = run.tool.idPrefix + runId + "-" + request;
    long arrival = timetable.arrivalMicros(request);
    Long ttft = run.ttftMicros(request);
    Long e2e = run.e2eMicros(request);
    Outcome outcome = outcome(request);
    long[] known = gaps.length == 0 && (ttft == null || e2e == null) ? null : gaps;
    return Retelling.events(
        new Event.Request(id, arrival, ttft, e2e, known, null, attribution, outcome));
  }

  private Outcome outcome(int request) {
    Failure failure = run.failure(request);
    double queued = run.hasQueueTimes() ? run.arrays.queueTimes.get(request) : Double.NaN;
    return new Outcome(
        failure == null ? Status.OK : failure.status(),
        failure == null ? null : failure.httpStatus(),
        failure == null ? null : failure.errorType(),
        StatedTokens.of(
            count(run.arrays.inputLens.get(request)), count(run.arrays.outputLens.get(request))),
        null,
        false,
        true,
        // Not "queue": this wait is in the client, before the clock for TTFT starts.
        Double.isNaN(queued) ? Map.of() : Map.of("client_queue", Run.micros(queued)));
  }

  private Map<String, String> labels() {
    Map<String, String> labels = new HashMap<>();
    labels.put("run", runId);
    for (String key : LABEL_KEYS) {
      String value = run.text(key);
      if (value != null && value.length() <= MAX_LABEL_CHARACTERS) {
        // One run says 16.0 and a reformatted copy 16.
        labels.put(key, value.replaceFirst("^(\\d+)\\.0$", "$1").replace("Infinity", "inf"));
      }
    }
    return labels;
  }

  private static @Nullable Long count(double value) {
    return Double.isNaN(value) ? null : (long) value;
  }
}
