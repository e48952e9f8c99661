package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Collects one JSON value without its bulk: long texts are clipped, and what lies deeper than any
 * dialect looks is emptied. So a reply with images or log probabilities still takes little memory.
 */
final class JsonOutline {
  static final int MAX_TEXT_BYTES = 1024;
  static final int MAX_BYTES = 4 << 20;

  private static final int MAX_DEPTH = 7;
  private static final int USUAL_BYTES = 1024;
  private static final int AFTER_BACKSLASH = -1;

  private byte[] kept = new byte[USUAL_BYTES];
  private int size;
  private long depth;
  private boolean inText;
  private long textBytes;
  private boolean clipping;
  private int escapeLeft;
  private long clippedBytes;

  void add(byte next) {
    if (inText) {
      addToText(next);
      return;
    }
    switch (next) {
      case ' ', '\t', '\r', '\n' -> {}
      case '{', '[' -> {
        keep(next);
        depth++;
      }
      case '}', ']' -> {
        depth--;
        keep(next);
      }
      case '"' -> {
        keep(next);
        inText = true;
        textBytes = 0;
        clipping = false;
      }
      default -> keep(next);
    }
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Whether a bracket or a quote has yet to be closed. */
  boolean isOpen() {
    return depth > 0 || inText;
  }

  boolean isTooLarge() {
    return size == MAX_BYTES;
  }

  long clippedBytes() {
    return clippedBytes;
  }

  /** Bytes that are not UTF-8, as when a server cuts a character in two, are replaced. */
  String text() {
    return new String(kept, 0, size, UTF_8);
  }

  void clear() {
    if (kept.length > 8 * USUAL_BYTES) {
      kept = new byte[USUAL_BYTES];
    }
    size = 0;
    depth = 0;
    inText = false;
    escapeLeft = 0;
    clippedBytes = 0;
  }

  private void addToText(byte next) {
    if (escapeLeft == AFTER_BACKSLASH) {
      escapeLeft = next == 'u' ? 4 : 0;
    } else if (escapeLeft > 0) {
      escapeLeft--;
    } else if (next == '"') {
      inText = false;
      keep(next);
      return;
    } else {
      boolean startsCharacter = (next & 0xC0) != 0x80;
      clipping |= startsCharacter && textBytes >= MAX_TEXT_BYTES;
      escapeLeft = next == '\\' ? AFTER_BACKSLASH : 0;
    }
    textBytes++;
    if (clipping) {
      clippedBytes++;
    } else {
      keep(next);
    }
  }

  private void keep(byte next) {
    if (depth > MAX_DEPTH || isTooLarge()) {
      return;
    }
    if (size == kept.length) {
      kept = Arrays.copyOf(kept, 2 * size);
    }
    kept[size++] = next;
  }
}
