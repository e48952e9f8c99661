package dev.tachline.gateway.read;

import java.io.IOException;

/** An input cannot be read at all. The message is for the user. */
public final class UnreadableInputException extends IOException {
  private static final long serialVersionUID = 1;

  public UnreadableInputException(String message) {
    super(message);
  }
}
