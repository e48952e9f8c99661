package dev.tachline.gateway.read;

import java.io.IOException;

/** Steps over what lies between events: space, byte-order marks, and an array's punctuation. */
final class Separators {
  /** Starts each record of a JSON text sequence (RFC 7464). */
  private static final int RECORD_SEPARATOR = 0x1E;

  /** What the Windows copy command leaves after files that it has joined. */
  private static final int END_OF_FILE_MARK = 0x1A;

  private static final int LOOKAHEAD_BYTES = 4096;
  private static final boolean[] SPACE = Window.setOf(Window::isSpace);

  private final Window window;
  private long openArrays;
  private long arrayLine;
  private long closedArrays;

  Separators(Window window) {
    this.window = window;
  }

  boolean inArray() {
    return openArrays > 0;
  }

  long closedArrays() {
    return closedArrays;
  }

  /** Where the outermost open array began. */
  long arrayLine() {
    return arrayLine;
  }

  /** Moves the window's floor to the next piece. Returns false if the input ends first. */
  boolean skipToPiece() throws IOException {
    // Lines copied out of an array keep their commas.
    boolean commaFits = window.floor() > 0;
    while (true) {
      long offset = window.floor();
      int value = window.at(offset);
      int length = 1;
      if (value == Window.END) {
        return false;
      } else if (Window.isSpace(value) || value == RECORD_SEPARATOR || value == END_OF_FILE_MARK) {
        long line = window.line();
        window.release(window.skipAll(offset, SPACE));
        commaFits &= window.line() == line;
        continue;
      } else if (value == 0xEF && window.at(offset + 1) == 0xBB && window.at(offset + 2) == 0xBF) {
        length = 3;
      } else if (value == '[' && opensArray(offset)) {
        arrayLine = inArray() ? arrayLine : window.line();
        openArrays++;
      } else if (value == ']' && inArray()) {
        openArrays--;
        closedArrays++;
      } else if (value != ',' || !(inArray() || commaFits)) {
        return true;
      }
      window.release(offset + length);
    }
  }

  /** Whether a value that ends here is a whole element, and not just the first word of a line. */
  boolean endsElement(long end) throws IOException {
    int following = window.at(window.skipSpace(end));
    return following == ',' || following == ']';
  }

  /** A log line such as "[INFO] ready" opens no array, but "[null, {" does. */
  private boolean opensArray(long bracket) throws IOException {
    long first = window.skipSpace(bracket + 1);
    if (window.at(first) == '{' || window.at(first) == ']') {
      return true;
    }
    if (window.at(first) == '[' && window.at(window.skipSpace(first + 1)) == '{') {
      return true;
    }
    if (inArray()) {
      return false;
    }
    int depth = 1;
    int previous = '[';
    for (long offset = bracket + 1; offset < bracket + LOOKAHEAD_BYTES && depth > 0; offset++) {
      int value = window.at(offset);
      if (Window.isLineBreak(value) || value == Window.END) {
        return depth == 1 && (previous == '[' || previous == ',');
      }
      if (value == '{' && depth == 1 && previous == ',') {
        return true;
      }
      depth += value == '[' ? 1 : value == ']' ? -1 : 0;
      previous = Window.isSpace(value) ? previous : value;
    }
    return false;
  }
}
