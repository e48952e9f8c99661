package dev.tachline.core.event;

/** Input that is not a valid event. The message names the field and its value. */
public final class InvalidEventException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Fault fault;

  public InvalidEventException(String reason) {
    this(Fault.INVALID, reason);
  }

  public InvalidEventException(Fault fault, String reason) {
    // Bad input can arrive by the million, and its stack says nothing.
    super(reason, null, false, false);
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }

  /** The reason, fit to show to whoever sent the event. */
  public String reason() {
    return String.valueOf(getMessage());
  }
}
