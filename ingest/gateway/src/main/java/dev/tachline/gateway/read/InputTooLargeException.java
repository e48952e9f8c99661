package dev.tachline.gateway.read;

import java.io.IOException;

/** The input, once decompressed, is larger than its reader was told to take. */
public final class InputTooLargeException extends IOException {
  private static final long serialVersionUID = 1;

  InputTooLargeException(long maxBytes) {
    super("The input is over the limit of " + maxBytes + " bytes, counted after decompression.");
  }
}
