package dev.tachline.gateway.dialect;

/**
 * Finds the frames in a reply: server-sent events, and JSON values that stand bare, one to a line
 * or in an array. It takes a byte at a time, so it cannot matter where reads were cut.
 */
final class Framer {
  private static final int MAX_WORD_BYTES = 16;

  enum Kind {
    EVENT,
    /** An event named {@code error}, or the {@code error:} field of older llama.cpp builds. */
    ERROR_EVENT,
    BARE
  }

  interface Listener {
    void frame(Kind kind, JsonOutline json);
  }

  private enum State {
    LINE_START,
    FIELD_NAME,
    EVENT_NAME,
    DATA,
    IGNORED,
    BARE
  }

  private final boolean oneValueToALine;
  private final Listener listener;
  private final JsonOutline json = new JsonOutline();
  private final StringBuilder word = new StringBuilder();
  private State state = State.LINE_START;
  private boolean afterCarriageReturn;
  private boolean inEvent;
  private boolean isError;

  Framer(boolean oneValueToALine, Listener listener) {
    this.oneValueToALine = oneValueToALine;
    this.listener = listener;
  }

  void accept(byte next) {
    boolean completesLineEnd = afterCarriageReturn && next == '\n';
    afterCarriageReturn = next == '\r';
    if (completesLineEnd) {
      return;
    }
    if (next == '\n' || next == '\r') {
      endLine();
      return;
    }
    switch (state) {
      case LINE_START -> startLine(next);
      case FIELD_NAME -> fieldName(next);
      case EVENT_NAME -> spell(next);
      case DATA -> json.add(next);
      case BARE -> bare(next);
      case IGNORED -> {}
    }
  }

  /** Whether a server-sent event has begun and not ended. */
  boolean isInEvent() {
    return inEvent;
  }

  /** Whether nothing is begun, so that a whole event would leave it as it is. */
  boolean isIdle() {
    return state == State.LINE_START && !inEvent && !afterCarriageReturn && json.isEmpty();
  }

  /** Whether the body so far stops inside a JSON value. */
  boolean isInValue() {
    return json.isOpen();
  }

  /** A last event counts even without its blank line. */
  void end() {
    if (inEvent && !json.isOpen()) {
      endEvent();
    }
  }

  private void startLine(byte next) {
    switch (next) {
      case '{' -> {
        endEvent();
        state = State.BARE;
        json.add(next);
      }
      case ':' -> state = State.IGNORED;
      // What stands between an array's values, and the byte order mark.
      case '[', ',', ']', ' ', '\t', (byte) 0xEF, (byte) 0xBB, (byte) 0xBF -> {}
      default -> {
        inEvent = true;
        state = State.FIELD_NAME;
        spell(next);
      }
    }
  }

  private void fieldName(byte next) {
    if (next != ':') {
      spell(next);
      return;
    }
    if ("data".contentEquals(word) || "error".contentEquals(word)) {
      // Some servers leave out the blank line between events.
      if (!json.isEmpty() && !json.isOpen()) {
        publish(isError ? Kind.ERROR_EVENT : Kind.EVENT);
      }
      isError |= "error".contentEquals(word);
      state = State.DATA;
    } else {
      state = "event".contentEquals(word) ? State.EVENT_NAME : State.IGNORED;
    }
    word.setLength(0);
  }

  private void spell(byte next) {
    if (next != ' ' && word.length() < MAX_WORD_BYTES) {
      word.append((char) next);
    }
  }

  private void bare(byte next) {
    json.add(next);
    if (!json.isOpen()) {
      state = State.LINE_START;
      publish(Kind.BARE);
    }
  }

  private void endLine() {
    if (state == State.BARE && !oneValueToALine) {
      return;
    }
    switch (state) {
      case LINE_START -> endEvent();
      case EVENT_NAME -> isError |= "error".contentEquals(word);
      case BARE -> publish(Kind.BARE);
      default -> {}
    }
    word.setLength(0);
    state = State.LINE_START;
  }

  private void endEvent() {
    inEvent = false;
    if (isError || !json.isEmpty()) {
      publish(isError ? Kind.ERROR_EVENT : Kind.EVENT);
    }
  }

  private void publish(Kind kind) {
    listener.frame(kind, json);
    json.clear();
    isError = false;
  }
}
