package dev.tachline.gateway.simulate;

import dev.tachline.gateway.read.TextInput;
import dev.tachline.gateway.read.UnreadableInputException;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Recorded arrivals and lengths, read a row at a time: Azure's CSV or Mooncake's JSON Lines. */
public final class Trace implements Closeable {
  /** Rows may be this far out of order, as in a log that several writers share. */
  private static final long DISORDER_MICROS = 1_000_000;

  private static final int MAX_LINE_CHARACTERS = 1 << 20;

  /** One request, and when it arrived. */
  record Row(long timeMicros, Prompt prompt) {}

  /** Reads a line that is not blank. Null if it holds no request. */
  interface Format {
    /** Throws {@link IllegalArgumentException} with a sentence for the user. */
    @Nullable Row parse(String line);
  }

  private final String name;
  private final Reader text;
  private final double speed;
  private @Nullable Format format;
  private long lineNumber;
  private long rows;
  private long firstMicros;
  private long latestMicros;

  /**
   * Reads plain or gzipped text.
   *
   * @param speed 2 replays the arrivals in half the time
   */
  public Trace(String name, InputStream in, double speed) throws IOException {
    this.name = name;
    this.text = new BufferedReader(TextInput.open(in));
    this.speed = speed;
  }

  /** Reads all the rest, and returns a time that holds every arrival. */
  public Duration skipToEnd() {
    long lastMicros = 0;
    for (Row row = next(); row != null; row = next()) {
      lastMicros = row.timeMicros();
    }
    return Duration.ofSeconds(lastMicros / 1_000_000 + 1);
  }

  String name() {
    return name;
  }

  /** The next row, timed from the first one. Null at the end. */
  @Nullable Row next() {
    try {
      for (String line = readLine(); line != null; line = readLine()) {
        Row row = parse(line.replace("\uFEFF", "").strip());
        if (row != null) {
          return placed(row);
        }
      }
    } catch (IllegalArgumentException | IOException e) {
      throw fault(name + ":" + lineNumber + ": " + e.getMessage());
    }
    if (rows == 0) {
      throw fault(
          name
              + ": It holds no request. A trace is CSV with the columns TIMESTAMP, ContextTokens and"
              + " GeneratedTokens, or JSON Lines with timestamp, input_length and output_length.");
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private @Nullable Row parse(String line) {
    if (line.isEmpty()) {
      return null;
    }
    if (format == null) {
      format = line.startsWith("{") ? new MooncakeRows() : new AzureRows();
    }
    return format.parse(line);
  }

  private Row placed(Row row) {
    if (rows++ == 0) {
      firstMicros = row.timeMicros();
      latestMicros = firstMicros;
    }
    if (row.timeMicros() < latestMicros - DISORDER_MICROS) {
      throw new IllegalArgumentException(
          "This row is earlier than one above it. Sort the trace by time.");
    }
    latestMicros = Math.max(latestMicros, row.timeMicros());
    return new Row(Math.round((double) (latestMicros - firstMicros) / speed), row.prompt());
  }

  private @Nullable String readLine() throws IOException {
    lineNumber++;
    var line = new StringBuilder();
    int next = text.read();
    for (; next >= 0 && next != '\n' && next != '\r'; next = text.read()) {
      if (line.append((char) next).length() > MAX_LINE_CHARACTERS) {
        throw new IllegalArgumentException(
            "This line is over 1 MiB. A trace has one request a line.");
      }
    }
    text.mark(1);
    if (next == '\r' && text.read() != '\n') {
      text.reset();
    }
    return next < 0 && line.isEmpty() ? null : line.toString();
  }

  private static UncheckedIOException fault(String message) {
    return new UncheckedIOException(message, new UnreadableInputException(message));
  }

  /** A length as either format writes it. */
  static int tokens(String field, String value) {
    if (!value.matches("\\d{1,7}(\\.0{1,2})?") || Double.parseDouble(value) > Prompt.MAX_TOKENS) {
      throw new IllegalArgumentException(
          quoted(field, value) + " is not a whole number from 0 to " + Prompt.MAX_TOKENS + ".");
    }
    return Prompt.whole(Double.parseDouble(value));
  }

  static String quoted(String field, String value) {
    return field + " (\"" + (value.length() > 40 ? value.substring(0, 40) + "..." : value) + "\")";
  }
}
