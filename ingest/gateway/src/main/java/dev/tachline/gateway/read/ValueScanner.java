package dev.tachline.gateway.read;

import dev.tachline.schemas.json.EventJson;
import java.io.IOException;

/**
 * Finds where a JSON value ends. It follows the grammar instead of counting brackets, so that a
 * line that was cut off is known to be broken as soon as the next one does not fit. Words, numbers
 * and escapes are left for the parser to judge.
 */
final class ValueScanner {
  static final long BROKEN = -1;

  private enum Expect {
    VALUE,
    NAME,
    COLON,
    COMMA
  }

  private final Window window;
  private long next;
  private long limit;

  ValueScanner(Window window) {
    this.window = window;
  }

  /** The offset just past the value; {@link #BROKEN} also when it is too long or too deep. */
  long endOf(long start) throws IOException {
    next = start;
    limit = start + EventJson.MAX_EVENT_BYTES;
    // One bit for each open level, set for an object. A long holds exactly MAX_DEPTH of them.
    long levels = 0;
    int depth = 0;
    Expect expect = Expect.VALUE;
    while (next < limit) {
      int value = window.at(next++);
      boolean inObject = (levels & 1) == 1;
      switch (value) {
        case ' ', '\t', '\n', '\r' -> {
          continue;
        }
        case '"' -> {
          if ((expect != Expect.VALUE && expect != Expect.NAME) || !skipString()) {
            return BROKEN;
          }
          expect = expect == Expect.NAME ? Expect.COLON : Expect.COMMA;
        }
        case ':', ',' -> {
          if (expect != (value == ':' ? Expect.COLON : Expect.COMMA)) {
            return BROKEN;
          }
          expect = value == ',' && inObject ? Expect.NAME : Expect.VALUE;
        }
        case '{', '[' -> {
          if (expect != Expect.VALUE || ++depth > EventJson.MAX_DEPTH) {
            return BROKEN;
          }
          levels = (levels << 1) | (value == '{' ? 1 : 0);
          expect = value == '{' ? Expect.NAME : Expect.VALUE;
        }
        case '}', ']' -> {
          if (--depth < 0 || inObject != (value == '}')) {
            return BROKEN;
          }
          levels >>>= 1;
          expect = Expect.COMMA;
        }
        default -> {
          if (expect != Expect.VALUE || !isWord(value)) {
            return BROKEN;
          }
          skipWord();
          expect = Expect.COMMA;
        }
      }
      if (depth == 0) {
        return next;
      }
    }
    return BROKEN;
  }

  /** How far the last scan got. Every byte before this is still in the window. */
  long reached() throws IOException {
    while (window.at(next - 1) == Window.END) {
      next--;
    }
    return next;
  }

  private boolean skipString() throws IOException {
    boolean escaped = false;
    while (next < limit) {
      int value = window.at(next++);
      if (value == '"' && !escaped) {
        return true;
      }
      if (value < ' ' && (value == Window.END || Window.isLineBreak(value))) {
        return false;
      }
      escaped = value == '\\' && !escaped;
    }
    return false;
  }

  private void skipWord() throws IOException {
    while (next < limit && isWord(window.at(next))) {
      next++;
    }
  }

  private static boolean isWord(int value) {
    return (value >= '0' && value <= '9')
        || (value >= 'a' && value <= 'z')
        || (value >= 'A' && value <= 'Z')
        || value == '.'
        || value == '-'
        || value == '+';
  }
}
