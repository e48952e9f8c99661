package dev.tachline.schemas.registry;

/** The registry gave no answer. This says nothing about the record at hand: wait and try again. */
public final class RegistryUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RegistryUnavailableException(String message) {
    super(message);
  }

  public RegistryUnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}
