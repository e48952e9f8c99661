package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.schemas.json.EventJson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The valid inputs that mutation starts from. */
final class Seeds {
  /** A minute after the seeds' events. */
  static final long NOW_MICROS = Micros.of(Instant.parse("2026-03-02T10:01:00Z"));

  static final Path ROOT = Path.of(System.getProperty("tachline.root"));
  static final Path FOLDER = ROOT.resolve("app/src/test/resources/fuzz");

  private Seeds() {}

  static byte[] file(String name) {
    return read(FOLDER.resolve(name));
  }

  static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every file in a folder, in the order of their names. */
  static List<byte[]> allIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().map(Seeds::read).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<byte[]> lines(String name) {
    return texts(new String(file(name), UTF_8).lines().toArray(String[]::new));
  }

  static List<byte[]> texts(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }

  static List<Event> events() {
    return lines("events.jsonl").stream().map(EventJson::parse).toList();
  }

  static byte[] joined(byte[]... parts) {
    var all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  /** The input in reads of a few bytes each, cut in a way that follows from the input. */
  static InputStream trickle(byte[] input) {
    Random random = new Random(Arrays.hashCode(input));
    int most = 2 << random.nextInt(6);
    return new ByteArrayInputStream(input) {
      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        return super.read(target, offset, Math.min(length, 1 + random.nextInt(most)));
      }

      @Override
      public synchronized int available() {
        return 0;
      }
    };
  }
}
