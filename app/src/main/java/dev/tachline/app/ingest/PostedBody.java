package dev.tachline.app.ingest;

import dev.tachline.gateway.read.GzipStream;
import io.vertx.core.buffer.Buffer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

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

  InputStream decompressed() throws IOException {
    return unpack(unpack(asSent()));
  }

  /** Counts no further than just past the limit, or than the body can be decompressed. */
  long decompressedSize() {
    // A gzipped file may be compressed again on its way, and either layer may be the big one.
    long outer = measure(false);
    return outer > MAX_BYTES ? outer : Math.max(outer, measure(true));
  }

  private long measure(boolean bothLayers) {
    long total = 0;
    byte[] buffer = new byte[16_384];
    try (InputStream in = bothLayers ? decompressed() : unpack(asSent())) {
      for (int read = 0; read >= 0 && total <= MAX_BYTES; read = in.read(buffer)) {
        total += read;
      }
      return total;
    } catch (IOException damaged) {
      // Whoever reads the body meets the same damage, and reports it.
      return total;
    }
  }

  /** Gzip is told by its content, since senders often leave the header out. */
  private static InputStream unpack(InputStream packed) throws IOException {
    InputStream in = new BufferedInputStream(packed);
    in.mark(2);
    byte[] start = in.readNBytes(2);
    in.reset();
    if (!GzipCompressorInputStream.matches(start, start.length)) {
      return in;
    }
    return new GzipStream(in);
  }

  @Override
  public void close() {
    budgetBytes.release(size);
    size = 0;
    blocks.clear();
  }
}
