package dev.tachline.emitter;

import dev.tachline.core.event.Event;
import dev.tachline.schemas.json.EventJson;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.List;

/** Events as JSON Lines. Uses streams, since an interrupt would close a channel in mid-write. */
final class JsonLines {
  private JsonLines() {}

  static byte[] of(List<Event> events) {
    List<byte[]> lines = events.stream().map(EventJson::write).toList();
    ByteBuffer joined = ByteBuffer.allocate(lines.stream().mapToInt(line -> line.length + 1).sum());
    lines.forEach(line -> joined.put(line).put((byte) '\n'));
    return joined.array();
  }

  /** Ends a line that a crash or a full disk cut off, so that it spoils no other. */
  static void append(File file, byte[] lines) throws IOException {
    boolean torn = endsInMidLine(file);
    try (var out = new FileOutputStream(file, true)) {
      if (torn) {
        out.write('\n');
      }
      out.write(lines);
    }
  }

  private static boolean endsInMidLine(File file) throws IOException {
    if (!file.isFile() || !file.canRead() || file.length() == 0) {
      return false;
    }
    try (var in = new RandomAccessFile(file, "r")) {
      in.seek(Math.max(0, in.length() - 1));
      return in.read() != '\n';
    }
  }
}
