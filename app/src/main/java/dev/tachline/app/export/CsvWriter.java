package dev.tachline.app.export;

import java.io.Flushable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/**
 * RFC 4180 CSV that is safe to open in a spreadsheet. Text that would run there as a formula gets
 * an apostrophe before it. Numbers are written in full, with no exponent, and null as nothing.
 */
public final class CsvWriter implements Flushable {
  /**
   * Text that begins with an apostrophe gets another, so that taking one off always undoes this.
   */
  private static final Pattern RISKY = Pattern.compile("['\\t\\r\\n]|\\s*[-=+@－＝＋＠]");

  private final Appendable out;

  /** The printer writes a character at a time, and a Writer takes a lock for each. */
  private final StringBuilder line = new StringBuilder();

  private final CSVPrinter printer = new CSVPrinter(line, CSVFormat.RFC4180);

  public CsvWriter(Appendable out, List<String> header) throws IOException {
    this.out = out;
    row(header);
  }

  /** Give money as BigDecimal: as text, a negative amount would be taken for a formula. */
  public void row(Iterable<? extends @Nullable Object> values) throws IOException {
    for (Object value : values) {
      printer.print(cell(value));
    }
    printer.println();
    out.append(line);
    line.setLength(0);
  }

  @Override
  public void flush() throws IOException {
    if (out instanceof Flushable flushable) {
      flushable.flush();
    }
  }

  private static @Nullable String cell(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (value instanceof BigDecimal amount) {
      return amount.toPlainString();
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    String text = value.toString();
    return !(value instanceof Number) && RISKY.matcher(text).lookingAt() ? "'" + text : text;
  }
}
