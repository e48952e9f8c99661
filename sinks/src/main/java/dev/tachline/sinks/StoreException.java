package dev.tachline.sinks;

/** The store cannot be opened, read or written. The message is one line, with no credentials. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  StoreException(String message) {
    super(message);
  }

  StoreException(String action, Exception cause) {
    super(action + ": " + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""), cause);
  }
}
