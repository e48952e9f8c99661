package dev.tachline.gateway.read;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** An input as UTF-8, whatever its compression and encoding. Closing it leaves the source open. */
final class DecodedInput implements Closeable {
  /** A gzipped file may be compressed again on its way. */
  private static final int MAX_GZIP_LAYERS = 2;

  final BombGuard guard = new BombGuard();

  private final long maxBytes;
  private InputStream stream;
  private @Nullable String damage;

  private DecodedInput(InputStream source, long maxBytes) {
    this.maxBytes = maxBytes;
    this.stream =
        new BufferedInputStream(
            new ProxyInputStream(CloseShieldInputStream.wrap(source)) {
              @Override
              protected void afterRead(int count) {
                guard.packed(Math.max(count, 0));
              }
            });
  }

  /** Reading throws {@link InputTooLargeException} past {@code maxBytes} of decompressed input. */
  static DecodedInput open(InputStream source, long maxBytes) throws IOException {
    var input = new DecodedInput(source, maxBytes);
    input.decompress();
    input.transcode();
    return input;
  }

  int read(byte[] target, int offset, int length) throws IOException {
    return stream.read(target, offset, length);
  }

  /** The next bytes, which are still to be read. */
  byte[] peek(int length) throws IOException {
    stream.mark(length);
    byte[] bytes = stream.readNBytes(length);
    stream.reset();
    return bytes;
  }

  /** Why the input ended before its time, if it did. */
  @Nullable String damage() {
    return damage;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private void decompress() throws IOException {
    int layers = 0;
    for (; layers < MAX_GZIP_LAYERS && isGzip(peek(2)); layers++) {
      stream = new BufferedInputStream(new Capped(new Gunzip(stream, why -> damage = why)));
    }
    if (layers == 0) {
      stream = new BufferedInputStream(new Capped(stream));
    }
  }

  private void transcode() throws IOException {
    stream = new BufferedInputStream(new Transcoder(stream, charsetOf(peek(4))));
  }

  private static boolean isGzip(byte[] head) {
    return head.length == 2 && head[0] == 0x1F && head[1] == (byte) 0x8B;
  }

  /** Without a byte-order mark, the zeros around the first ASCII characters tell. */
  private static Charset charsetOf(byte[] head) {
    var shape = new StringBuilder();
    for (byte value : head) {
      shape.append(
          value == 0 ? '0' : value == (byte) 0xFF ? 'F' : value == (byte) 0xFE ? 'E' : 'x');
    }
    return switch (shape.toString()) {
      case "FE00" -> Charset.forName("UTF-32LE");
      case "00EF" -> Charset.forName("UTF-32BE");
      case "FE", "FEx0", "FEFE", "x0x0" -> UTF_16LE;
      case "EF", "EF0x", "EFEF", "0x0x" -> UTF_16BE;
      default -> UTF_8;
    };
  }

  private final class Capped extends BulkInput {
    private final InputStream source;
    private long totalBytes;

    Capped(InputStream source) {
      this.source = source;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int count = source.read(target, offset, length);
      totalBytes += Math.max(count, 0);
      if (totalBytes > maxBytes) {
        throw new InputTooLargeException(maxBytes);
      }
      guard.unpacked(totalBytes);
      return count;
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }
}
