package dev.tachline.app.fuzz;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Packs and unpacks with the JDK's gzip, which the readers under test do not use. */
final class Gzip {
  private Gzip() {}

  static byte[] pack(byte[] plain) {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  /** As much as comes out before any damage. */
  static byte[] unpack(byte[] packed) {
    var plain = new ByteArrayOutputStream();
    try (var in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      in.transferTo(plain);
      return plain.toByteArray();
    } catch (IOException damaged) {
      return plain.toByteArray();
    }
  }

  static boolean begins(byte[] bytes) {
    return bytes.length > 2 && bytes[0] == 0x1F && bytes[1] == (byte) 0x8B;
  }

  /** The size of the largest layer. */
  static long unpackedSize(byte[] input) {
    return begins(input) ? Math.max(input.length, unpackedSize(unpack(input))) : input.length;
  }

  /** Mutates the text inside any number of layers. */
  static byte[] mutate(byte[] input, byte[] other, Random random) {
    if (begins(input)) {
      return pack(mutate(unpack(input), other, random));
    }
    return random.nextInt(8) == 0
        ? Seeds.joined(input, other)
        : TextMutations.any(input, other, random);
  }
}
