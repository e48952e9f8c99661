package dev.tachline.gateway.publish;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits an event with very many chunks into events that assemble to the same request. */
final class EventPieces {
  /** Even as JSON, with the longest gaps and counts allowed, this many fit one Kafka record. */
  private static final int CHUNKS_PER_PIECE = 32_768;

  private EventPieces() {}

  /** Throws {@link InvalidEventException} when no valid events can say the same. */
  static List<Event> of(Event event, long nowMicros) {
    List<Event> pieces;
    if (event instanceof Event.Tokens tokens) {
      pieces = split(tokens);
    } else if (event instanceof Event.Request request) {
      pieces = split(request);
    } else {
      throw new InvalidEventException("it holds no chunks.");
    }
    // Pieces are dated later than the whole. If one were refused, the answer would have a hole.
    pieces.forEach(piece -> piece.requireNotAheadOf(nowMicros));
    return pieces;
  }

  @SuppressWarnings("NullAway") // JDK 17 hides that an event's arrays are nullable.
  private static List<Event> split(Event.Tokens whole) {
    long[] gaps = whole.gapsMicros();
    int[] counts = whole.counts();
    List<Event> pieces = new ArrayList<>();
    long time = whole.timeMicros();
    for (int first = 0; first <= gaps.length; first += CHUNKS_PER_PIECE) {
      int end = Math.min(first + CHUNKS_PER_PIECE, gaps.length + 1);
      pieces.add(
          new Event.Tokens(
              whole.requestId(),
              time,
              whole.index() + first,
              Arrays.copyOfRange(gaps, first, end - 1),
              counts == null ? null : Arrays.copyOfRange(counts, first, end)));
      time += Arrays.stream(gaps, first, Math.min(end, gaps.length)).sum();
    }
    return pieces;
  }

  @SuppressWarnings("NullAway") // As above.
  private static List<Event> split(Event.Request whole) {
    long[] gaps = whole.gapsMicros();
    if (gaps == null || whole.ttftMicros() == null) {
      throw new InvalidEventException("without ttft_us its chunks have no times.");
    }
    String id = whole.requestId();
    long arrival = whole.timeMicros();
    Outcome outcome = whole.outcome();
    List<Event> pieces =
        split(new Event.Tokens(id, arrival + whole.ttftMicros(), 0, gaps, whole.counts()));
    if (whole.e2eMicros() == null) {
      // An end would make up a finish. This closes the request at once, so it goes last.
      pieces.add(
          new Event.Request(
              id, arrival, whole.ttftMicros(), null, null, null, whole.attribution(), outcome));
    } else {
      pieces.add(
          0,
          new Event.Start(
              id, arrival, whole.attribution(), outcome.tokens().input(), outcome.stagesMicros()));
      pieces.add(
          new Event.End(
              id, arrival + whole.e2eMicros(), gaps.length + 1, whole.attribution(), outcome));
    }
    return pieces;
  }
}
