package dev.tachline.schemas.wire;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The first fields of {@code event.avsc}, which are all that a tokens event needs. */
final class EventHead implements Supplier<Event> {
  private static final long[] NO_GAPS = {};

  final @Nullable String type;
  final String requestId;
  final long @Nullable [] gapsMicros;
  final int @Nullable [] counts;
  private final long time;
  private final @Nullable String timeText;
  private final boolean hasIndex;
  private final int index;

  EventHead(AvroInput in) throws IOException {
    type = in.symbol(EventDatum.TYPES);
    requestId = in.text();
    int spelling = in.choice(3);
    time = spelling == 0 ? in.number() : 0;
    timeText = spelling == 0 ? null : spelling == 1 ? Double.toString(in.real()) : in.text();
    hasIndex = in.present();
    index = hasIndex ? in.integer() : 0;
    gapsMicros = in.present() ? in.longs() : null;
    counts = in.present() ? in.ints() : null;
  }

  boolean isTokens() {
    return "tokens".equals(type);
  }

  long micros() {
    return timeText == null ? EventTime.micros(time) : EventTime.micros(timeText);
  }

  /** The tokens event that these fields make. */
  @Override
  @SuppressWarnings("NullAway") // As in EventDatum.
  public Event get() {
    return new Event.Tokens(
        requestId,
        micros(),
        hasIndex ? index : required("index", null),
        gapsMicros == null ? NO_GAPS : gapsMicros,
        counts);
  }

  int required(String field, @Nullable Integer value) {
    if (value == null) {
      throw new InvalidEventException(field + " is missing. Every " + type + " event needs it.");
    }
    return value;
  }
}
