package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Takes the usage event out of a stream. Only a part of an event is ever held back, and only while
 * it could still turn out to be that one.
 */
final class UsageFilter {
  private static final int MAX_HELD_BYTES = 16 << 10;
  private static final Pattern HAS_CHOICE = Pattern.compile("\"choices\"\\s*:\\s*\\[\\s*\\{");

  private byte[] bytes = new byte[512];
  private int size;

  /** What lies before this may go to the caller. The rest is the current event. */
  private int released;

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
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    bytes[size++] = next;
    if (!inEvent) {
      droppedCarriageReturn = endEvent() && next == '\r';
    } else if (size - released > MAX_HELD_BYTES) {
      passingEvent = true;
    }
  }

  /** Takes whole events that are known to stay, between two others. */
  void pass(byte[] events, int from, int to) {
    if (size + to - from > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (size + to - from));
    }
    System.arraycopy(events, from, bytes, size, to - from);
    size += to - from;
    released = size;
  }

  /** Returns whether the event was dropped. */
  boolean endEvent() {
    boolean drop = isUsage && frames == 1 && !passingEvent;
    if (drop) {
      size = released;
    }
    released = size;
    passingEvent = false;
    frames = 0;
    return drop;
  }

  /** What the caller may have now. */
  byte[] take() {
    if (size > released && !passingEvent) {
      passingEvent =
          HAS_CHOICE.matcher(new String(bytes, released, size - released, ISO_8859_1)).find();
    }
    int length = passingEvent ? size : released;
    byte[] taken = Arrays.copyOf(bytes, length);
    size -= length;
    released = 0;
    System.arraycopy(bytes, length, bytes, 0, size);
    return taken;
  }
}
