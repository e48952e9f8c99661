package dev.tachline.core.state;

/** Saved state that this version or this set-up cannot use. Trying again will not help. */
public final class IncompatibleStateException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public IncompatibleStateException(String message) {
    super(message);
  }
}
