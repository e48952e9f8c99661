package dev.tachline.gateway.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses gzip of any number of members, in bounded memory, and fails on damage. The JDK's own
 * reader can drop the later members of a piped file, and says nothing of trailing data.
 */
public final class GzipStream extends BulkInput {
  /** The library keeps a header's file name and comment, however long they are. */
  private static final int MAX_IDLE_BYTES = 1 << 20;

  private final InputStream source;
  private @Nullable GzipCompressorInputStream gzip;

  /** Closing it leaves {@code source} open. */
  public GzipStream(InputStream source) {
    this.source = source;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (gzip == null) {
      gzip =
          GzipCompressorInputStream.builder()
              .setInputStream(new Watched())
              .setDecompressConcatenated(true)
              .get();
    }
    return gzip.read(target, offset, length);
  }

  /** Includes what a read that failed had already put in its target. */
  long inflatedBytes() {
    return gzip == null ? 0 : gzip.getBytesRead();
  }

  @Override
  public void close() throws IOException {
    if (gzip != null) {
      gzip.close();
    }
  }

  /** Fails once much has gone in with nothing coming out. */
  private final class Watched extends BulkInput {
    private long inflatedBefore;
    private long idleBytes;

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int count = source.read(target, offset, length);
      idleBytes = inflatedBytes() == inflatedBefore ? idleBytes + count : 0;
      inflatedBefore = inflatedBytes();
      if (idleBytes > MAX_IDLE_BYTES) {
        throw new ZipException("over 1 MiB of its gzip data unpacks to nothing.");
      }
      return count;
    }
  }
}
