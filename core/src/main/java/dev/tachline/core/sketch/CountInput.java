package dev.tachline.core.sketch;

import static com.datadoghq.sketch.ddsketch.encoding.VarEncodingHelper.decodeVarDouble;

import com.datadoghq.sketch.ddsketch.encoding.Input;
import java.io.EOFException;
import java.io.IOException;

/** The bytes of a sketch, with a quick way to read its counts, which is most of a query's work. */
final class CountInput implements Input {
  private static final int FRACTION_BITS = 22;
  private static final int MAX_EXPONENT = Long.SIZE - 2 - FRACTION_BITS;

  private final byte[] bytes;
  private int position;

  CountInput(byte[] bytes, int offset) {
    this.bytes = bytes;
    this.position = offset;
  }

  @Override
  public boolean hasRemaining() {
    return position < bytes.length;
  }

  @Override
  public byte readByte() throws EOFException {
    if (position >= bytes.length) {
      throw new EOFException();
    }
    return bytes[position++];
  }

  /**
   * sketches-java spells a count plus one as a double, seven bits to a byte: six of the exponent,
   * then the fraction until only zeros are left. Up to four such bytes are read here with no branch
   * on their number, which no processor could predict.
   */
  long readCount() throws IOException {
    int at = position;
    if (at + Integer.BYTES > bytes.length) {
      return readAnyCount();
    }
    int word =
        bytes[at] << 24
            | (bytes[at + 1] & 0xff) << 16
            | (bytes[at + 2] & 0xff) << 8
            | (bytes[at + 3] & 0xff);
    int lastBytes = ~word & 0x80808080;
    int lastByteAtBit = Integer.numberOfLeadingZeros(lastBytes);
    word &= -1 << (24 - lastByteAtBit);
    int bits =
        (word >>> 3 & 0x7f << 21)
            | (word >>> 2 & 0x7f << 14)
            | (word >>> 1 & 0x7f << 7)
            | (word & 0x7f);
    int exponent = bits >>> FRACTION_BITS;
    if (lastBytes == 0 || exponent > MAX_EXPONENT) {
      return readAnyCount();
    }
    position = at + 1 + lastByteAtBit / Byte.SIZE;
    long significand = 1L << FRACTION_BITS | (bits & ((1 << FRACTION_BITS) - 1));
    return (significand << exponent >>> FRACTION_BITS) - 1;
  }

  private long readAnyCount() throws IOException {
    double count = decodeVarDouble(this);
    if (!(count >= 0)) {
      throw new IOException(count + " is not a count");
    }
    return (long) count;
  }
}
