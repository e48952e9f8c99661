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

  public static UnreadableInputException noTemporaryFile(IOException cause) {
    return new UnreadableInputException(
        "A run this large needs a temporary file, and %s could not take it (%s)."
            .formatted(System.getProperty("java.io.tmpdir"), cause.getMessage()));
  }

  /** True if there was nothing to read, so that nothing was missed. */
  public boolean isEmpty() {
    return empty;
  }
}
