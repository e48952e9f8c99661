package dev.tachline.app.ingest;

import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPInputStream;

/** A body held as it was sent, in blocks that are charged to a budget shared by all posts. */
final class PostedBody implements AutoCloseable {
  static final int MAX_BYTES = 64 << 20;

  private static final int BLOCK_BYTES = 256 * 1024;

  private final Semaphore budgetBytes;
  private final List<byte[]> blocks = new ArrayList<>();
  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private int size;

  PostedBody(Semaphore budgetBytes) {
    this.budgetBytes = budgetBytes;
  }

  int size() {
    return size;
  }

  /** False, with nothing added, when the budget is used up. */
  boolean append(Buffer bytes) {
    if (!budgetBytes.tryAcquire(bytes.length())) {
      return false;
    }
    size += bytes.length();
    tail.writeBytes(bytes.getBytes());
    if (tail.size() >= BLOCK_BYTES) {
      blocks.add(tail.toByteArray());
      tail.reset();
    }
    return true;
  }

  InputStream asSent() {
    List<InputStream> parts = new ArrayList<>();
    blocks.forEach(block -> parts.add(new ByteArrayInputStream(block)));
    parts.add(new ByteArrayInputStream(tail.toByteArray()));
    return new SequenceInputStream(Collections.enumeration(parts));
  }

  /** Gzip is told by its content, since senders often leave the header out. */
  InputStream decompressed() throws IOException {
    byte[] start = asSent().readNBytes(2);
    if (start.length < 2 || start[0] != 0x1f || start[1] != (byte) 0x8b) {
      return asSent();
    }
    return new GZIPInputStream(
        new FilterInputStream(asSent()) {
          // GZIPInputStream drops any further member unless this is positive.
          @Override
          public int available() {
            return 1;
          }
        },
        65_536);
  }

  /** Counts no further than just past the limit, or than the body can be decompressed. */
  long decompressedSize() {
    long total = 0;
    byte[] buffer = new byte[16_384];
    try (InputStream in = decompressed()) {
      for (int read = 0; read >= 0 && total <= MAX_BYTES; read = in.read(buffer)) {
        total += read;
      }
      return total;
    } catch (IOException damaged) {
      // Whoever reads the body meets the same damage, and reports it.
      return total;
    }
  }

  @Override
  public void close() {
    budgetBytes.release(size);
    size = 0;
    blocks.clear();
  }
}
