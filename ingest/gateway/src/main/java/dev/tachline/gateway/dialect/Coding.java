package dev.tachline.gateway.dialect;

import static java.util.stream.Collectors.joining;

import io.netty.handler.codec.compression.JdkZlibDecoder;
import io.netty.handler.codec.compression.JdkZlibEncoder;
import io.netty.handler.codec.compression.ZlibWrapper;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A body's {@code Content-Encoding}. */
public enum Coding {
  IDENTITY,
  GZIP,
  DEFLATE,
  /** Such as br or zstd. */
  UNREADABLE;

  /** Deflate expands by a thousand at most, so a slice gives no more than about 1 MiB. */
  static final int SLICE_BYTES = 1024;

  /** Text shrinks to a fifth, and a stream of events to a fiftieth. */
  private static final long BOMB_RATIO = 200;

  private static final int BOMB_START_BYTES = 2 << 20;

  static boolean isBombRatio(long packedBytes, long plainBytes) {
    return plainBytes > BOMB_RATIO * packedBytes;
  }

  static Coding of(@Nullable String name) {
    return switch (name == null ? "" : name.strip().toLowerCase(Locale.ROOT)) {
      case "", "identity" -> IDENTITY;
      case "gzip", "x-gzip" -> GZIP;
      case "deflate" -> DEFLATE;
      default -> UNREADABLE;
    };
  }

  /** An {@code Accept-Encoding} value, less the codings whose replies could not be timed. */
  public static String onlyReadable(String accepted) {
    String readable =
        Arrays.stream(accepted.split(",", -1))
            .filter(offer -> of(offer.split(";", -1)[0]) != UNREADABLE)
            .collect(joining(","))
            .strip();
    return readable.isEmpty() ? "identity" : readable;
  }

  /** As much of a body as can be decoded, up to about {@code maxBytes}, and little of a bomb. */
  public static byte[] decodeStart(@Nullable String name, byte[] body, int maxBytes) {
    return of(name).decodeStart(body, maxBytes);
  }

  byte[] decodeStart(byte[] body, int maxBytes) {
    if (!isCompressed()) {
      return this == IDENTITY ? body : new byte[0];
    }
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    try (Codec decoder = decoder(plain::writeBytes)) {
      for (int at = 0; at < body.length && plain.size() < maxBytes; at += SLICE_BYTES) {
        if (plain.size() > BOMB_START_BYTES && isBombRatio(at, plain.size())) {
          break;
        }
        decoder.write(body, at, Math.min(SLICE_BYTES, body.length - at));
      }
    } catch (RuntimeException damaged) {
      return plain.toByteArray();
    }
    return plain.toByteArray();
  }

  byte[] encode(byte[] plain) {
    if (!isCompressed()) {
      return plain;
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (Codec encoder = encoder(packed::writeBytes)) {
      encoder.write(plain, 0, plain.length);
    }
    return packed.toByteArray();
  }

  boolean isCompressed() {
    return this == GZIP || this == DEFLATE;
  }

  Codec decoder(Consumer<byte[]> out) {
    return new Codec(
        this == GZIP
            ? new JdkZlibDecoder(true, 0)
            : new JdkZlibDecoder(ZlibWrapper.ZLIB_OR_NONE, 0),
        out);
  }

  /** Flushes on every write, so that it delays nothing. */
  Codec encoder(Consumer<byte[]> out) {
    return new Codec(
        new JdkZlibEncoder(this == GZIP ? ZlibWrapper.GZIP : ZlibWrapper.ZLIB, 1), out);
  }
}
