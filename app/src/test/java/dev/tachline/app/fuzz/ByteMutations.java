package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.regex.Pattern;

/** Changes that suit any format, and those for Avro, sketches and saved state. */
final class ByteMutations {
  private static final Pattern WORD = Pattern.compile("[ -~]+");

  private ByteMutations() {}

  static byte[] any(byte[] input, byte[] other, Random random) {
    int from = random.nextInt(input.length + 1);
    int to = Math.min(input.length, from + 1 + random.nextInt(1 << random.nextInt(7)));
    int borrowed = random.nextInt(other.length + 1);
    return switch (random.nextInt(6)) {
      case 0 -> Arrays.copyOf(input, from);
      case 1 -> replace(input, from, to, new byte[0]);
      case 2 ->
          replace(input, from, input.length, Arrays.copyOfRange(other, borrowed, other.length));
      case 3 -> {
        String stretch = new String(input, from, to - from, ISO_8859_1);
        yield replace(input, from, to, stretch.repeat(1 << random.nextInt(9)).getBytes(ISO_8859_1));
      }
      default ->
          replace(
              input,
              from,
              Math.min(to, from + random.nextInt(2)),
              new byte[] {(byte) random.nextInt(256)});
    };
  }

  /** Puts an extreme in place of a zigzag varint, a double, or a text and its length. */
  static byte[] varints(byte[] input, byte[] other, Random random) {
    if (input.length < 2) {
      return other;
    }
    int from = 1 + random.nextInt(input.length - 1);
    if (random.nextInt(6) == 0) {
      ByteBuffer real = ByteBuffer.allocate(Double.BYTES);
      real.order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      real.putDouble(Extremes.any(Extremes.REAL, random));
      return replace(input, from, Math.min(input.length, from + Double.BYTES), real.array());
    }
    int length = input[from] / 2;
    if (length > 0
        && from + length < input.length
        && WORD.matcher(new String(input, from + 1, length, ISO_8859_1)).matches()) {
      byte[] text =
          Extremes.any(random.nextBoolean() ? Extremes.NUMBERS : Extremes.TEXTS, random)
              .getBytes(UTF_8);
      return replace(input, from, from + 1 + length, Seeds.joined(zigzag(text.length), text));
    }
    int last = from;
    while (last < input.length - 1 && input[last] < 0) {
      last++;
    }
    while (from > 1 && input[from - 1] < 0) {
      from--;
    }
    long value = random.nextInt(3) == 0 ? random.nextInt(5) : Extremes.any(Extremes.WHOLE, random);
    return replace(input, from, last + 1, zigzag(value));
  }

  static byte[] zigzag(long value) {
    return varint((value << 1) ^ (value >> 63));
  }

  static byte[] varint(long value) {
    var bytes = new ByteArrayOutputStream();
    for (; (value & ~0x7FL) != 0; value >>>= 7) {
      bytes.write((int) value | 0x80);
    }
    bytes.write((int) value);
    return bytes.toByteArray();
  }

  static byte[] replace(byte[] input, int from, int to, byte[] part) {
    return Seeds.joined(
        Arrays.copyOf(input, from), part, Arrays.copyOfRange(input, to, input.length));
  }
}
