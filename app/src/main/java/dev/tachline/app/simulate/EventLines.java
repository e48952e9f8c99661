package dev.tachline.app.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.logging.Printable;
import dev.tachline.core.event.Event;
import dev.tachline.schemas.json.EventJson;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes events as JSON Lines, and stops the run when they cannot be written. */
final class EventLines implements Consumer<Event>, AutoCloseable {
  private static final int BUFFER_CHARACTERS = 1 << 16;

  private final StringBuilder buffer = new StringBuilder();
  private final PrintWriter out;
  private final @Nullable Path file;

  private EventLines(PrintWriter out, @Nullable Path file) {
    this.out = out;
    this.file = file;
  }

  static EventLines toStandardOutput(PrintWriter out) {
    return new EventLines(out, null);
  }

  /** Replaces the file. A name that ends in .gz is compressed. */
  static EventLines toFile(Path file) {
    try {
      OutputStream bytes = new FileOutputStream(file.toFile());
      if (file.toString().endsWith(".gz")) {
        bytes = new GZIPOutputStream(bytes, BUFFER_CHARACTERS, true);
      }
      return new EventLines(new PrintWriter(bytes, false, UTF_8), file);
    } catch (IOException e) {
      throw new CommandFailure(
          CommandFailure.FAILED,
          "Cannot write " + Printable.line(String.valueOf(e.getMessage())) + ".",
          e);
    }
  }

  @Override
  public void accept(Event event) {
    buffer.append(new String(EventJson.write(event), UTF_8)).append('\n');
    if (buffer.length() >= BUFFER_CHARACTERS) {
      flush();
    }
  }

  void flush() {
    out.append(buffer);
    buffer.setLength(0);
    requireWritten();
  }

  @Override
  public void close() {
    if (file != null) {
      out.close();
      requireWritten();
    }
  }

  private void requireWritten() {
    if (out.checkError()) {
      throw new CommandFailure(
          CommandFailure.FAILED,
          file == null
              ? "Stopped, as standard output takes no more."
              : "Could not write all of " + file + ". Is the disk full?");
    }
  }
}
