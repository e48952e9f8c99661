package dev.tachline.emitter;

import dev.tachline.core.event.Event;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Unsent events on disk, as a queue of segments. Used by one thread. */
final class Spool {
  private static final long MAX_SEGMENT_BYTES = 1024 * 1024;

  private final SpoolFolder folder;
  private final long maxBytes;
  private final Meters meters;
  private final Deque<Segment> segments;
  private long nextNumber;
  private final AtomicLong bytes = new AtomicLong();

  /** Never one from an earlier run, nor one that has been read. */
  private @Nullable Segment growing;

  private Spool(SpoolFolder folder, long maxBytes, Meters meters) {
    this.folder = folder;
    this.maxBytes = maxBytes;
    this.meters = meters;
    segments = new ArrayDeque<>(folder.found());
    nextNumber = segments.isEmpty() ? 0 : segments.getLast().number() + 1;
    bytes.set(segments.stream().mapToLong(Segment::bytes).sum());
  }

  static Spool open(Path path, long maxBytes, Meters meters) {
    try {
      return new Spool(SpoolFolder.claim(path), maxBytes, meters);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot use " + path + " as a spool: " + e.getMessage(), e);
    }
  }

  boolean isEmpty() {
    return segments.isEmpty();
  }

  long bytes() {
    return bytes.get();
  }

  /** After a failure, a part may be on disk. Appending it again only makes duplicates. */
  void append(List<Event> events) throws IOException {
    if (events.isEmpty()) {
      return;
    }
    Map<Kind, byte[]> lines = new TreeMap<>(Comparator.reverseOrder());
    events.stream()
        .collect(Collectors.groupingBy(Kind::of))
        .forEach((kind, group) -> lines.put(kind, JsonLines.of(group)));
    long total = lines.values().stream().mapToLong(text -> text.length).sum();
    long segmentBytes = Math.min(MAX_SEGMENT_BYTES, maxBytes / 16);
    if (total > segmentBytes && events.size() > 1) {
      append(events.subList(0, events.size() / 2));
      append(events.subList(events.size() / 2, events.size()));
      return;
    }
    if (growing == null || growing.bytes() + total > segmentBytes) {
      growing = new Segment(folder.path(), nextNumber++);
    }
    for (Map.Entry<Kind, byte[]> ofKind : lines.entrySet()) {
      write(growing, ofKind.getKey(), ofKind.getValue());
    }
  }

  /** Apart from appending, so that events that are shed at once cost no wait for the disk. */
  void sync() throws IOException {
    for (Segment segment : segments) {
      segment.sync();
    }
  }

  /** Stays on disk until {@link #removeOldest}, so a crash in between only repeats it. */
  List<Event> oldest() throws IOException {
    Segment segment = segments.getFirst();
    if (segment == growing) {
      growing = null;
    }
    return segment.read();
  }

  void removeOldest() throws IOException {
    Segment segment = segments.getFirst();
    segment.countDamage(meters);
    for (Kind kind : Kind.values()) {
      bytes.addAndGet(-segment.delete(kind));
    }
    segments.removeFirst();
  }

  void close() {
    folder.release();
  }

  private void write(Segment segment, Kind kind, byte[] lines) throws IOException {
    if (!makeRoom(kind, lines.length)) {
      meters.dropped(kind, Loss.SPOOL_FULL, Segment.countLines(lines));
      return;
    }
    if (segments.peekLast() != segment) {
      segments.addLast(segment);
    }
    long before = segment.bytes();
    try {
      segment.append(kind, lines);
    } finally {
      bytes.addAndGet(segment.bytes() - before);
    }
  }

  /** Gives up the oldest events that are worth no more than the new ones. */
  private boolean makeRoom(Kind wanted, long needed) throws IOException {
    for (Kind kind : Kind.values()) {
      for (var all = segments.iterator();
          all.hasNext() && kind.compareTo(wanted) <= 0 && bytes() + needed > maxBytes; ) {
        Segment segment = all.next();
        long events = segment.count(kind);
        bytes.addAndGet(-segment.delete(kind));
        meters.dropped(kind, Loss.SPOOL_FULL, events);
        if (segment.bytes() == 0) {
          all.remove();
        }
      }
    }
    return bytes() + needed <= maxBytes;
  }
}
