package dev.tachline.gateway.read.vllm;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tachline.gateway.read.UnreadableInputException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * A run's gaps, written once and then read once. They are most of a result, and can come before the
 * values that events need, so a large run's wait in a temporary file.
 */
final class GapSpool implements Closeable {
  private static final int BUFFER_BYTES = 2 * 1024 * 1024;

  private ByteBuffer buffer = ByteBuffer.allocate(256);
  private @Nullable FileChannel file;

  void add(double seconds) throws IOException {
    if (!buffer.hasRemaining() && buffer.capacity() < BUFFER_BYTES) {
      buffer = ByteBuffer.allocate(2 * buffer.capacity()).put(buffer.flip());
    } else if (!buffer.hasRemaining()) {
      spill();
    }
    buffer.putDouble(seconds);
  }

  /** Ends writing. */
  void rewind() throws IOException {
    FileChannel spilled = file;
    if (spilled != null) {
      spill();
      spilled.position(0);
    }
    buffer.flip();
  }

  double next() throws IOException {
    while (buffer.remaining() < Double.BYTES) {
      if (file == null || file.read(buffer.compact()) < 0) {
        throw new EOFException("The temporary file of gaps ended early.");
      }
      buffer.flip();
    }
    return buffer.getDouble();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private void spill() throws IOException {
    try {
      if (file == null) {
        var path = Files.createTempFile("tachline-gaps", null);
        file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
      }
      buffer.flip();
      while (buffer.hasRemaining()) {
        file.write(buffer);
      }
      buffer.clear();
    } catch (IOException e) {
      throw UnreadableInputException.noTemporaryFile(e);
    }
  }
}
