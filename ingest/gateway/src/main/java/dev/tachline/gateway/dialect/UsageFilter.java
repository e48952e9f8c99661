package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.util.regex.Pattern;

/**
 * Takes the usage event out of a stream. Only a part of an event is ever held back, and only while
 * it could still turn out to be that one.
 */
final class UsageFilter {
  private static final int MAX_HELD_BYTES = 16 << 10;
  private static final Pattern HAS_CHOICE = Pattern.compile("\"choices\"\\s*:\\s*\\[\\s*\\{");

  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private final ByteArrayOutputStream released = new ByteArrayOutputStream();
  private boolean passingEvent;
  private int frames;
  private boolean isUsage;
  private boolean droppedCarriageReturn;

  /** Notes a frame of the current event. */
  void frame(boolean onlyUsage) {
    frames++;
    isUsage = onlyUsage;
  }

  /** Takes a byte that the framer has just seen. */
  void accept(byte next, boolean inEvent) {
    boolean completesDroppedLineEnd = droppedCarriageReturn && next == '\n';
    droppedCarriageReturn = false;
    if (completesDroppedLineEnd) {
      return;
    }
    (passingEvent ? released : held).write(next);
    if (!inEvent) {
      droppedCarriageReturn = endEvent() && next == '\r';
    } else if (held.size() > MAX_HELD_BYTES) {
      passEvent();
    }
  }

  /** Returns whether the event was dropped. */
  boolean endEvent() {
    boolean drop = isUsage && frames == 1 && !passingEvent;
    if (drop) {
      held.reset();
    }
    passEvent();
    passingEvent = false;
    frames = 0;
    return drop;
  }

  /** What the caller may have now. */
  byte[] take() {
    if (held.size() > 0 && HAS_CHOICE.matcher(held.toString(ISO_8859_1)).find()) {
      passEvent();
    }
    byte[] bytes = released.toByteArray();
    released.reset();
    return bytes;
  }

  private void passEvent() {
    released.writeBytes(held.toByteArray());
    held.reset();
    passingEvent = true;
  }
}
