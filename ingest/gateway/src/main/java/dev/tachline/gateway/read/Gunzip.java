package dev.tachline.gateway.read;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.commons.io.input.ProxyInputStream;

/** Decompresses gzip, and ends early instead of failing where the data is damaged. */
final class Gunzip extends BulkInput {
  private final GzipStream gzip;
  private final Consumer<String> onDamage;

  private boolean damaged;

  Gunzip(InputStream compressed, Consumer<String> onDamage) {
    this.onDamage = onDamage;
    this.gzip =
        new GzipStream(
            new ProxyInputStream(compressed) {
              // Unchecked, so that a failing disk or a size cap is not taken for damage.
              @Override
              protected void handleIOException(IOException fault) {
                throw new UncheckedIOException(fault);
              }
            });
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (damaged) {
      return -1;
    }
    long before = gzip.inflatedBytes();
    try {
      return gzip.read(target, offset, length);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IOException e) {
      damaged = true;
      onDamage.accept(
          (e instanceof EOFException ? "The gzip data is cut off." : "The gzip data is damaged.")
              + " Everything before that point was read.");
      int rescued = (int) (gzip.inflatedBytes() - before);
      return rescued > 0 ? rescued : -1;
    }
  }

  @Override
  public void close() throws IOException {
    gzip.close();
  }
}
