package dev.tachline.app.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Standard output for other people's bytes. A file or a pipe gets them unchanged, and a terminal
 * gets nothing that could steer it. Closing a stream only flushes it.
 */
public final class StandardOutput {
  private StandardOutput() {}

  /** Refuses a terminal. {@code what} names the bytes in the refusal. */
  public static OutputStream forBytes(String what) {
    if (Terminal.showsOutput()) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          what + " is not for a terminal. Send it to a file or a pipe, as with > FILE.");
    }
    return unchanged();
  }

  /** For UTF-8. On a terminal, control characters are spoilt, except for tabs and line ends. */
  public static OutputStream forText() {
    return Terminal.showsOutput() ? harmless(unchanged()) : unchanged();
  }

  static OutputStream harmless(OutputStream terminal) {
    return new FilterOutputStream(terminal) {
      private int previous;

      @Override
      public void write(int value) throws IOException {
        int next = value & 0xff;
        // U+0080 to U+009F become the inverted question mark, U+00BF.
        boolean high = previous == 0xc2 && next < 0xa0;
        boolean low = next < ' ' && next != '\t' && next != '\n' && next != '\r';
        previous = next;
        out.write(high ? 0xbf : low ? '?' : next);
      }
    };
  }

  private static OutputStream unchanged() {
    return new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 65_536) {
      @Override
      public void close() throws IOException {
        flush();
      }
    };
  }
}
