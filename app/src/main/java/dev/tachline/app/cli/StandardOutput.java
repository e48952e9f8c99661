package dev.tachline.app.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output for bytes that are not text, and so must never reach a terminal. */
public final class StandardOutput {
  private StandardOutput() {}

  /** Closing the stream only flushes it. {@code what} names the bytes in the refusal. */
  public static OutputStream forBytes(String what) {
    if (isTerminal()) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          what + " writes bytes that could steer a terminal. Send them to a file or a pipe.");
    }
    return new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)) {
      @Override
      public void close() throws IOException {
        flush();
      }
    };
  }

  private static boolean isTerminal() {
    return System.console() != null;
  }
}
