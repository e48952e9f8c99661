package dev.tachline.gateway.read;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses gzip, and ends early instead of failing where the data is damaged. The JDK's own
 * reader can drop the later members of a piped file, and says nothing of trailing data.
 */
final class Gunzip extends InputStream {
  private final InputStream source;
  private final Consumer<String> onDamage;
  private @Nullable GzipCompressorInputStream gzip;
  private boolean damaged;

  Gunzip(InputStream compressed, Consumer<String> onDamage) {
    this.onDamage = onDamage;
    this.source =
        new ProxyInputStream(compressed) {
          // Unchecked, so that a failing disk or a size cap is not taken for damage.
          @Override
          protected void handleIOException(IOException fault) {
            throw new UncheckedIOException(fault);
          }
        };
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (damaged) {
      return -1;
    }
    long before = inflatedBytes();
    try {
      if (gzip == null) {
        gzip =
            GzipCompressorInputStream.builder()
                .setInputStream(source)
                .setDecompressConcatenated(true)
                .get();
      }
      return gzip.read(target, offset, length);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IOException e) {
      damaged = true;
      onDamage.accept(
          (e instanceof EOFException ? "The gzip data is cut off." : "The gzip data is damaged.")
              + " Everything before that point was read.");
      int rescued = (int) (inflatedBytes() - before);
      return rescued > 0 ? rescued : -1;
    }
  }

  @Override
  public void close() throws IOException {
    if (gzip != null) {
      gzip.close();
    }
  }

  private long inflatedBytes() {
    return gzip == null ? 0 : gzip.getBytesRead();
  }
}
