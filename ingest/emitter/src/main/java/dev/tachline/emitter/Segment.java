package dev.tachline.emitter;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.schemas.json.EventJson;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A stretch of the spool: a JSON Lines file for each kind of event, so that a kind is shed by
 * deleting a file. The name begins with the format's version.
 */
final class Segment {
  static final Pattern NAME = Pattern.compile("v1-([0-9]{16})-(tokens|start|end)\\.jsonl");

  private final Path folder;
  private final long number;
  private final Map<Kind, Long> sizes = new EnumMap<>(Kind.class);
  private final Map<Kind, Long> damaged = new EnumMap<>(Kind.class);
  private final Set<Kind> unsynced = EnumSet.noneOf(Kind.class);

  Segment(Path folder, long number) {
    this.folder = folder;
    this.number = number;
    for (Kind kind : Kind.values()) {
      if (file(kind).isFile()) {
        sizes.put(kind, file(kind).length());
      }
    }
  }

  long number() {
    return number;
  }

  long bytes() {
    return sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  void append(Kind kind, byte[] lines) throws IOException {
    try {
      unsynced.add(kind);
      JsonLines.append(file(kind), lines);
    } finally {
      sizes.put(kind, file(kind).length());
    }
  }

  /** Waits until the disk has what was appended. */
  void sync() throws IOException {
    for (Kind kind : unsynced) {
      try (var out = new FileOutputStream(file(kind), true)) {
        out.getFD().sync();
      }
    }
    unsynced.clear();
  }

  /** Leaves out any line that is not an event, such as one that a crash cut short. */
  List<Event> read() throws IOException {
    List<Event> events = new ArrayList<>();
    damaged.clear();
    for (Kind kind : List.of(Kind.START, Kind.TOKENS, Kind.END)) {
      byte[] lines = contents(kind);
      for (int from = 0, to = 0; from < lines.length; from = ++to) {
        while (to < lines.length && lines[to] != '\n') {
          to++;
        }
        try {
          events.add(EventJson.parse(lines, from, to - from));
        } catch (InvalidEventException e) {
          damaged.merge(kind, 1L, Long::sum);
        }
      }
    }
    return events;
  }

  /** Apart from reading, which is repeated for each try. */
  void countDamage(Meters meters) {
    damaged.forEach((kind, lines) -> meters.dropped(kind, Loss.DAMAGED, lines));
    damaged.clear();
  }

  long count(Kind kind) throws IOException {
    return countLines(contents(kind));
  }

  /** Returns the bytes freed. */
  long delete(Kind kind) throws IOException {
    if (!sizes.containsKey(kind)) {
      return 0;
    }
    Files.deleteIfExists(file(kind).toPath());
    unsynced.remove(kind);
    return sizes.remove(kind);
  }

  static long countLines(byte[] lines) {
    long count = 0;
    for (int i = 0; i < lines.length; i++) {
      count += lines[i] == '\n' || i == lines.length - 1 ? 1 : 0;
    }
    return count;
  }

  private byte[] contents(Kind kind) throws IOException {
    if (!sizes.containsKey(kind) || !file(kind).exists()) {
      return new byte[0];
    }
    try (var in = new FileInputStream(file(kind))) {
      return in.readAllBytes();
    }
  }

  private File file(Kind kind) {
    return folder
        .resolve(String.format(Locale.ROOT, "v1-%016d-%s.jsonl", number, kind.key()))
        .toFile();
  }
}
