package dev.tachline.gateway.read;

import java.io.IOException;

/**
 * Finds where a piece that is not sound JSON ends. The grammar is no help there, so this goes by
 * layout: the piece is one line, one indented block, or what lies before the next object on its
 * line. Where the layout is in doubt it ends the piece early, since a second rejection is a smaller
 * harm than a lost event.
 */
final class BrokenPiece {
  private static final int ONE_LINE = -1;

  /** The bytes at which no piece can end. */
  private static final boolean[] PLAIN = Window.setOf(value -> "\r\n{".indexOf(value) < 0);

  private static final boolean[] PLAIN_IN_ARRAY =
      Window.setOf(value -> "\r\n{,]".indexOf(value) < 0);

  private final Window window;
  private final boolean inArray;
  private final int opener;
  private final boolean mayBeBlock;

  /** How far a block's members are indented. */
  private long memberIndent = ONE_LINE;

  BrokenPiece(Window window, long start, boolean inArray) throws IOException {
    this.window = window;
    this.inArray = inArray;
    this.opener = window.at(start);
    this.mayBeBlock = opener == '{' || (opener == '[' && inArray);
    long text = window.skipSpace(start + 1);
    long indent = indentOf(start, text);
    int first = window.at(text);
    if (mayBeBlock && (first == '"' || (indent > 0 && first != '{'))) {
      memberIndent = indent;
    }
  }

  /** Searches from {@code from}, which is inside the piece, and returns the offset just past it. */
  long end(long from) throws IOException {
    int previous = window.at(from);
    long offset = from + 1;
    while (true) {
      int value = window.at(offset);
      if (value == Window.END) {
        return offset;
      }
      if (Window.isLineBreak(value)) {
        long text = window.skipSpace(offset);
        long indent = indentOf(offset, text);
        int first = window.at(text);
        if (!continues(first, indent)) {
          return inArray && previous == ',' && window.at(offset - 1) == ',' ? offset - 1 : offset;
        }
        if (first == closer() && indent < memberIndent) {
          return text + 1;
        }
        offset = text;
      } else if (memberIndent == ONE_LINE && meetsNeighbour(previous, value, offset)) {
        return offset;
      } else {
        long next = window.skipAll(offset, inArray ? PLAIN_IN_ARRAY : PLAIN);
        long last = next - 1;
        while (last > offset && Window.isSpace(window.at(last))) {
          last--;
        }
        previous = Window.isSpace(window.at(last)) ? previous : window.at(last);
        offset = next;
      }
    }
  }

  /** Whether the next line, which begins with {@code first}, is still part of the piece. */
  private boolean continues(int first, long indent) {
    if (first == Window.END || !mayBeBlock) {
      return false;
    }
    if (memberIndent == ONE_LINE) {
      // An object that was wrapped, with its first members on its opening line.
      memberIndent = indent;
      return indent > 0 && first == '"';
    }
    return first == '{'
        ? indent > memberIndent
        : first == closer() || indent >= memberIndent || (first != '[' && first != ']');
  }

  private boolean meetsNeighbour(int previous, int value, long offset) throws IOException {
    if (inArray && value == ',') {
      return startsObject(window.skipSpace(offset + 1));
    }
    if (inArray && value == ']' && previous == '}') {
      int following = window.at(offset + 1);
      return following == Window.END || Window.isLineBreak(following);
    }
    // A crash can leave a run of NULs, with the next event written right after it.
    return (previous == '}' || previous == 0) && startsObject(offset);
  }

  private boolean startsObject(long offset) throws IOException {
    return window.at(offset) == '{' && window.at(window.skipSpace(offset + 1)) == '"';
  }

  private int closer() {
    return opener == '{' ? '}' : ']';
  }

  /** The indent of {@code text}, if a line break comes between {@code from} and it. */
  private long indentOf(long from, long text) throws IOException {
    for (long offset = text - 1; offset >= from; offset--) {
      if (Window.isLineBreak(window.at(offset))) {
        return text - offset - 1;
      }
    }
    return ONE_LINE;
  }
}
