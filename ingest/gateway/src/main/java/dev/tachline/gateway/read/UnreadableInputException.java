package dev.tachline.gateway.read;

import java.io.IOException;

/** An input cannot be read. The message is for the user, and follows the input's name. */
public final class UnreadableInputException extends IOException {
  private static final long serialVersionUID = 1;

  private final boolean empty;

  public UnreadableInputException(String message) {
    this(message, false);
  }

  private UnreadableInputException(String message, boolean empty) {
    super(message);
    this.empty = empty;
  }

  static UnreadableInputException empty() {
    return new UnreadableInputException("It is empty.", true);
  }

  /** True if there was nothing to read, so that nothing was missed. */
  public boolean isEmpty() {
    return empty;
  }
}
