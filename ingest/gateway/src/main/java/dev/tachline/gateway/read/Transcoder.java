package dev.tachline.gateway.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Turns text into UTF-8, and follows a change between UTF-8 and UTF-16 where files were joined.
 * PowerShell appends UTF-16 to any file, and not always with a byte-order mark. What counts as a
 * change makes no sense in the encoding before it, so sound input is not misread.
 */
final class Transcoder extends BulkInput {
  /** Enough that stray bytes do not pass for another encoding. */
  private static final int SAMPLE_BYTES = 8;

  private static final Pattern NARROW_LINE = Pattern.compile("\n\\{\"[a-z_]{4}[a-z_\"]");

  private final InputStream source;
  private final byte[] buffer = new byte[64 * 1024];
  private int position;
  private int limit;

  /** The bytes from the position to here are known to be in the current charset. */
  private int cleared;

  private boolean atJoint;
  private Charset charset;
  private InputStream decoded;

  Transcoder(InputStream source, Charset first) throws IOException {
    this.source = source;
    this.charset = first;
    this.decoded = decode(new Stretch(), first);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = decoded.read(target, offset, length);
    while (count < 0 && position < limit) {
      charset = charsetAt(position);
      atJoint = false;
      decoded = decode(new Stretch(), charset);
      count = decoded.read(target, offset, length);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private static InputStream decode(InputStream bytes, Charset charset) throws IOException {
    if (charset.equals(UTF_8)) {
      return bytes;
    }
    // JSON allows a NUL nowhere, so a broken character rejects its event and alters no name.
    CharsetDecoder decoder =
        charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\0");
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(bytes, decoder))
        .setCharset(UTF_8)
        .get();
  }

  /** Clears more bytes. Returns false at the end of the input or of the current charset. */
  private boolean clear() throws IOException {
    boolean narrow = charset.equals(UTF_8);
    int width = narrow ? 1 : 2;
    fill(atJoint ? 2 : width);
    // On a live pipe, waiting for a sample that is not needed would hold back an event's end.
    if (atJoint && limit - position >= 2 && (!narrow || mayBeWide(position))) {
      fill(SAMPLE_BYTES);
    }
    if (position == limit || (atJoint && !charsetAt(position).equals(charset))) {
      return false;
    }
    if (!narrow && skipToNarrowLine()) {
      return false;
    }
    int end = position;
    atJoint = false;
    while (!atJoint
        && end + width <= limit
        && (narrow || end == position || !hasNarrowBreak(end))) {
      boolean mayEndFile = narrow ? endsNarrowFile(buffer[end]) : isWideLineFeed(end);
      end += width;
      atJoint = mayEndFile && (limit - end < SAMPLE_BYTES || !charsetAt(end).equals(charset));
    }
    cleared = end == position ? limit : end;
    return true;
  }

  /** One line that only looked like UTF-16, or was cut off, must not cost the UTF-8 after it. */
  private boolean skipToNarrowLine() throws IOException {
    if (limit - position < 2 || !hasNarrowBreak(position)) {
      return false;
    }
    fill(SAMPLE_BYTES + 1);
    int at = buffer[position] == '\n' && buffer[position + 1] != '\n' ? position : position + 1;
    if (limit - at < SAMPLE_BYTES
        || !NARROW_LINE.matcher(new String(buffer, at, SAMPLE_BYTES, ISO_8859_1)).matches()) {
      return false;
    }
    position = at;
    cleared = at;
    return true;
  }

  private boolean hasNarrowBreak(int at) {
    return (buffer[at] == '\n' || buffer[at + 1] == '\n') && !isWideLineFeed(at);
  }

  private void fill(int wanted) throws IOException {
    if (limit - position >= wanted) {
      return;
    }
    System.arraycopy(buffer, position, buffer, 0, limit - position);
    limit -= position;
    position = 0;
    cleared = 0;
    for (int count = 0; count >= 0 && limit < wanted; limit += Math.max(count, 0)) {
      count = source.read(buffer, limit, buffer.length - limit);
    }
  }

  private static boolean endsNarrowFile(byte value) {
    return value == '\n' || value == '}' || value == ']';
  }

  private boolean isWideLineFeed(int at) {
    return (charset.equals(UTF_16LE) && buffer[at] == '\n' && buffer[at + 1] == 0)
        || (charset.equals(UTF_16BE) && buffer[at] == 0 && buffer[at + 1] == '\n');
  }

  private boolean mayBeWide(int at) {
    return buffer[at + 1] == 0 || buffer[at + 1] == (byte) 0xFE || buffer[at + 1] == (byte) 0xFF;
  }

  private Charset charsetAt(int at) {
    if (limit - at < SAMPLE_BYTES || (charset.equals(UTF_8) && !mayBeWide(at))) {
      return charset;
    }
    var shape = new StringBuilder();
    for (int index = at; index < at + SAMPLE_BYTES; index++) {
      shape.append(
          switch (buffer[index] & 0xFF) {
            case 0 -> '0';
            case 0xFF -> 'F';
            case 0xFE -> 'E';
            case 0xEF, 0xBB, 0xBF -> 'M';
            default -> buffer[index] > 0 ? 'x' : '?';
          });
    }
    return switch (shape.toString()) {
      case "FEx0x0x0" -> UTF_16LE;
      case "EF0x0x0x" -> UTF_16BE;
      // Unmarked big-endian text after a blank line has this shape too, one byte early.
      case "x0x0x0x0" -> charset.equals(UTF_8) && buffer[at] != '\n' ? UTF_16LE : charset;
      case "MMMxxxxx" -> UTF_8;
      case "xxxxxxxx" -> "{[ \t\r\n".indexOf(buffer[at]) >= 0 ? UTF_8 : charset;
      default -> charset;
    };
  }

  /** The bytes up to the next change of charset. */
  private final class Stretch extends BulkInput {
    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (position == cleared && !clear()) {
        return -1;
      }
      int count = Math.min(length, cleared - position);
      System.arraycopy(buffer, position, target, offset, count);
      position += count;
      return count;
    }
  }
}
