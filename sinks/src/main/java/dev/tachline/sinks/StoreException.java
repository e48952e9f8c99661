package dev.tachline.sinks;

/** The store cannot be opened, read or written. The message is one line, with no credentials. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean outage;

  StoreException(String message) {
    super(message);
    outage = false;
  }

  StoreException(String action, Exception cause, boolean outage) {
    super(action + ": " + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""), cause);
    this.outage = outage;
  }

  /** Whether the database is only away, so that opening it is worth trying again. */
  public boolean isOutage() {
    return outage;
  }
}
