package dev.tachline.schemas.wire;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds an event's request id without decoding the rest, for a step that only routes. */
public final class EventGlance {
  private static final int TYPE_AT = SchemaId.ID_BYTES;

  private final byte[] heartbeat;

  public EventGlance(WireFormat wire) {
    heartbeat =
        wire.encodeEvent(new Event.Heartbeat(Micros.of(Instant.parse("2026-01-01T00:00:00Z"))));
  }

  /**
   * The id, if it is short ASCII in a value of this pipeline's own schema. Null for a heartbeat,
   * and for anything else that takes the decoder to tell. The value may yet turn out to be invalid.
   */
  public byte @Nullable [] requestId(byte[] value) {
    int idAt = TYPE_AT + 2;
    if (value.length <= idAt
        || !Arrays.equals(value, 0, TYPE_AT, heartbeat, 0, TYPE_AT)
        || value[TYPE_AT] == heartbeat[TYPE_AT]
        || !isSmallNumber(value[TYPE_AT])
        || !isSmallNumber(value[TYPE_AT + 1])) {
      return null;
    }
    int end = idAt + value[TYPE_AT + 1] / 2;
    if (end > value.length) {
      return null;
    }
    for (int i = idAt; i < end; i++) {
      if (value[i] < 0) {
        return null;
      }
    }
    return Arrays.copyOfRange(value, idAt, end);
  }

  /** Avro spells 0 to 63 in one byte, doubled. */
  private static boolean isSmallNumber(byte spelled) {
    return spelled >= 0 && spelled % 2 == 0;
  }
}
