package dev.tachline.bench.faults;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** Turns a request into the events that its node would send. */
final class Script {
  private Script() {}

  /** An event, and how long after the arrival it leaves the node. */
  record Line(long afterMicros, Piece piece) {}

  /** The events as they happen. Each adds something that no other has. */
  static List<Line> streamed(Generation request, long startDelayMicros, long endDelayMicros) {
    List<Line> lines = new ArrayList<>();
    ObjectNode start = event("start", request, request.arrivalMicros());
    lines.add(new Line(startDelayMicros, Piece.of(identify(start, request))));
    long lastMicros = startDelayMicros;
    for (int first = 0; first < request.chunks(); first += Generation.CHUNKS_PER_EVENT) {
      int last = Math.min(request.chunks(), first + Generation.CHUNKS_PER_EVENT) - 1;
      ObjectNode tokens = event("tokens", request, request.chunkMicros(first)).put("index", first);
      request.gapsMicros().subList(first, last).forEach(tokens.putArray("gaps_us")::add);
      long afterMicros = request.chunkMicros(last) - request.arrivalMicros();
      if (request.isSent(first)) {
        lines.add(new Line(afterMicros, Piece.of(tokens)));
      }
      lastMicros = Math.max(lastMicros, afterMicros);
    }
    if (!request.is("lost")) {
      ObjectNode end =
          event("end", request, request.finishMicros()).put("chunks", request.chunks());
      lines.add(new Line(lastMicros + 1 + endDelayMicros, Piece.of(conclude(end, request))));
    }
    return lines;
  }

  /** One event for the whole of a request that ended in good order. */
  static Line whole(Generation request) {
    ObjectNode event =
        event("request", request, request.arrivalMicros())
            .put("ttft_us", request.ttftMicros())
            .put("e2e_us", request.e2eMicros());
    request.gapsMicros().forEach(event.putArray("gaps_us")::add);
    return new Line(request.e2eMicros(), Piece.of(conclude(identify(event, request), request)));
  }

  private static ObjectNode event(String type, Generation request, long micros) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("type", type)
        .put("request_id", request.id())
        .put("time", micros);
  }

  private static ObjectNode identify(ObjectNode event, Generation request) {
    return event
        .put("model", request.model())
        .put("tenant", request.tenant())
        .put("node", request.node())
        .put("input_tokens", request.inputTokens());
  }

  private static ObjectNode conclude(ObjectNode event, Generation request) {
    return event
        .put("status", request.status())
        .put("input_tokens", request.inputTokens())
        .put("cached_input_tokens", request.cachedTokens())
        .put("output_tokens", request.chunks())
        .put("reasoning_tokens", request.reasoningTokens());
  }
}
