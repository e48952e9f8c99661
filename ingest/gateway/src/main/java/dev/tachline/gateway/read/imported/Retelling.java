package dev.tachline.gateway.read.imported;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.Rejection;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Retells an imported request as the events that a serving node would have sent. */
public final class Retelling {
  public static final String UNKNOWN_MODEL = "unknown";

  private static final int CHUNKS_PER_EVENT = 256;

  /** A finish this little before the last chunk is rounding in the file, not a bad clock. */
  private static final long ROUNDING_MICROS = 1000;

  private Retelling() {}

  /** The options win over what the file says. */
  public static Attribution attribution(
      ReadOptions options, @Nullable String model, Map<String, String> labels) {
    String name = requireNonNullElse(options.model(), requireNonNullElse(model, UNKNOWN_MODEL));
    return new Attribution(name, options.tenant(), null, null, labels, null, null);
  }

  public static long finishMicros(long statedMicros, long lastChunkMicros) {
    return statedMicros < lastChunkMicros - ROUNDING_MICROS
        ? statedMicros
        : Math.max(statedMicros, lastChunkMicros);
  }

  /** The same request under another id, arrival and attribution. */
  // On JDK 17, NullAway cannot see that an array parameter in another module is nullable.
  @SuppressWarnings("NullAway")
  public static Event.Request recast(
      Event.Request request, String id, long arrivalMicros, Attribution attribution) {
    return new Event.Request(
        id,
        arrivalMicros,
        request.ttftMicros(),
        request.e2eMicros(),
        request.gapsMicros(),
        request.counts(),
        attribution,
        request.outcome());
  }

  /** Gives the sink all of a request's events, or one rejection. */
  public static void tell(Event.Request request, long line, ReadOptions options, EventSink sink)
      throws IOException {
    List<Event> events;
    try {
      events = events(request);
      events.get(events.size() - 1).requireNotAheadOf(options.clockMicros().getAsLong());
    } catch (InvalidEventException e) {
      reject(e.fault(), e.reason(), line, sink);
      return;
    }
    for (Event event : events) {
      sink.event(event, line, () -> EventJson.write(event));
    }
  }

  /** Keeps none of the record's bytes, because they can hold prompts and answers. */
  public static void reject(Fault fault, String reason, long line, EventSink sink)
      throws IOException {
    sink.rejected(new Rejection(line, fault, reason, new byte[0], 0));
  }

  /** A request whose times are all known is cut up, so that no event is large. */
  @SuppressWarnings("NullAway") // As for recast.
  public static List<Event> events(Event.Request request) {
    Long ttft = request.ttftMicros();
    Long e2e = request.e2eMicros();
    long[] gaps = request.gapsMicros();
    if (ttft == null || e2e == null || gaps == null) {
      return List.of(request);
    }
    String id = request.requestId();
    long arrival = request.timeMicros();
    Long input = request.outcome().tokens().input();
    List<Event> events = new ArrayList<>();
    events.add(new Event.Start(id, arrival, request.attribution(), input, Map.of()));
    long time = arrival + ttft;
    for (int chunk = 0; chunk <= gaps.length; chunk++) {
      if (chunk % CHUNKS_PER_EVENT == 0) {
        int end = Math.min(gaps.length, chunk + CHUNKS_PER_EVENT - 1);
        events.add(new Event.Tokens(id, time, chunk, Arrays.copyOfRange(gaps, chunk, end), null));
      }
      time += chunk < gaps.length ? gaps[chunk] : 0;
    }
    events.add(
        new Event.End(id, arrival + e2e, gaps.length + 1, Attribution.NONE, request.outcome()));
    return events;
  }
}
