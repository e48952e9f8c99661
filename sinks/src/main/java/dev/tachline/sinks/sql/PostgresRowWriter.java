package dev.tachline.sinks.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.ByteConverter;

/**
 * Writes through COPY, in its binary format. Rows are sent in small pieces, so that the server
 * stores one while the next is being encoded.
 */
final class PostgresRowWriter implements RowWriter {
  private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1);
  private static final int PIECE_BYTES = 64 << 10;
  private static final int NULL = -1;
  private static final short NO_MORE_ROWS = -1;

  private final CopyIn copy;
  private ByteBuffer rows = ByteBuffer.allocate(2 * PIECE_BYTES);

  /** Where the unfinished row begins, or -1. */
  private int rowStart = -1;

  private short fields;

  PostgresRowWriter(CopyManager copies, String table) throws SQLException {
    copy = copies.copyIn("COPY " + table + " FROM STDIN (FORMAT binary)");
    // No flags, and no extension of the header.
    rows.put(SIGNATURE).putInt(0).putInt(0);
  }

  @Override
  public RowWriter begin() {
    rowStart = rows.position();
    fields = 0;
    rows.putShort(fields);
    return this;
  }

  @Override
  public RowWriter text(@Nullable String value) {
    return bytes(value == null ? null : StoredText.encode(value).getBytes(UTF_8));
  }

  @Override
  public RowWriter int32(@Nullable Integer value) {
    if (value == null) {
      return absent();
    }
    field(Integer.BYTES).putInt(value);
    return this;
  }

  @Override
  public RowWriter int64(@Nullable Long value) {
    if (value == null) {
      return absent();
    }
    field(Long.BYTES).putLong(value);
    return this;
  }

  @Override
  public RowWriter float64(@Nullable Double value) {
    return int64(value == null ? null : Double.doubleToLongBits(value));
  }

  @Override
  public RowWriter bool(boolean value) {
    field(1).put((byte) (value ? 1 : 0));
    return this;
  }

  @Override
  public RowWriter bytes(byte @Nullable [] value) {
    if (value == null) {
      return absent();
    }
    field(value.length).put(value);
    return this;
  }

  @Override
  public RowWriter money(@Nullable BigDecimal value) {
    if (value == null) {
      return absent();
    }
    BigDecimal digits = value.stripTrailingZeros();
    return bytes(ByteConverter.numeric(digits.scale() < 0 ? digits.setScale(0) : digits));
  }

  @Override
  public void end() throws SQLException {
    rows.putShort(rowStart, fields);
    if (rows.position() >= PIECE_BYTES) {
      send();
    }
    rowStart = -1;
  }

  @Override
  public void close() throws SQLException {
    if (rowStart < 0) {
      rows.putShort(NO_MORE_ROWS);
      send();
      copy.endCopy();
    } else if (copy.isActive()) {
      // Half a row is left only by a failure. The connection cannot roll back until the COPY ends.
      copy.cancelCopy();
    }
  }

  private RowWriter absent() {
    field(NULL);
    return this;
  }

  /** Writes a field's length, and makes room for its value. */
  private ByteBuffer field(int length) {
    if (rows.remaining() < Long.BYTES + length) {
      rows = ByteBuffer.allocate(2 * rows.capacity() + length).put(rows.flip());
    }
    fields++;
    return rows.putInt(length);
  }

  private void send() throws SQLException {
    copy.writeToCopy(rows.array(), 0, rows.position());
    rows.clear();
  }
}
