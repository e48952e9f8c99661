package dev.tachline.emitter;

import dev.tachline.core.event.Event;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Appends to a file, which it opens for each batch so that the file can be rotated. */
final class FileTransport implements Transport {
  private final File file;

  FileTransport(Path path) {
    file = path.toFile();
    // Opening a pipe would wait for its reader.
    if (!file.exists() || file.isFile() || file.isDirectory()) {
      try {
        append(new byte[0]);
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
  }

  @Override
  public Refusals send(List<Event> batch) throws IOException {
    append(JsonLines.of(batch));
    return Refusals.NONE;
  }

  private void append(byte[] lines) throws IOException {
    try {
      JsonLines.append(file, lines);
    } catch (IOException e) {
      String why = String.valueOf(e.getMessage()).replace(file + " ", "");
      throw new IOException("Cannot write events to " + file + ": " + why + ".", e);
    }
  }
}
