package dev.tachline.app.billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;

/** Passes UTF-8 on to a writer, whole lines at a time so that no character is cut in two. */
final class TextStream extends OutputStream {
  private final PrintWriter out;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  TextStream(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int whole = length;
    while (whole > 0 && bytes[offset + whole - 1] != '\n') {
      whole--;
    }
    if (whole > 0) {
      line.write(bytes, offset, whole);
      flushLines();
    }
    line.write(bytes, offset + whole, length - whole);
  }

  @Override
  public void close() {
    flushLines();
    out.flush();
  }

  private void flushLines() {
    out.print(line.toString(UTF_8));
    line.reset();
  }
}
