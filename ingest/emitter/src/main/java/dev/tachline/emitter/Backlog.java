package dev.tachline.emitter;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Unsent events in memory. They leave in order. When it is full, the least valuable go first. */
final class Backlog {
  private static final long MAX_BATCH_BYTES = 1024 * 1024;

  private final long maxBytes;
  private final Meters meters;
  private final Map<Kind, Deque<Entry>> queues = new EnumMap<>(Kind.class);
  private long bytes;
  private long sequence;

  /** The sender has events in hand or on disk, or has not yet looked. */
  private boolean senderBusy = true;

  private boolean closed;

  private record Entry(long sequence, Event event, int bytes) {}

  Backlog(long maxBytes, Meters meters) {
    this.maxBytes = maxBytes;
    this.meters = meters;
    for (Kind kind : Kind.values()) {
      queues.put(kind, new ArrayDeque<>());
    }
  }

  synchronized void add(List<Event> events) {
    for (Event event : events) {
      Entry entry = new Entry(sequence++, event, weigh(event));
      requireNonNull(queues.get(Kind.of(event))).add(entry);
      bytes += entry.bytes();
      queues.forEach(this::shed);
    }
    notifyAll();
  }

  /** The oldest events, if any. */
  synchronized List<Event> take() {
    List<Event> batch = new ArrayList<>();
    long floor = Math.max(0, bytes - Math.min(MAX_BATCH_BYTES, maxBytes / 8));
    while (bytes > floor) {
      Entry entry = oldest().remove();
      bytes -= entry.bytes();
      batch.add(entry.event());
    }
    return batch;
  }

  /** Called by a sender with nothing to do. False once no event will come any more. */
  synchronized boolean awaitEvents() throws InterruptedException {
    while (bytes == 0) {
      senderBusy = false;
      notifyAll();
      if (closed) {
        return false;
      }
      wait();
    }
    senderBusy = true;
    return true;
  }

  synchronized boolean awaitIdle(Duration timeout) throws InterruptedException {
    long beganNanos = System.nanoTime();
    while (bytes > 0 || senderBusy) {
      long leftNanos = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - beganNanos);
      if (leftNanos <= 0 || closed) {
        return false;
      }
      TimeUnit.NANOSECONDS.timedWait(this, leftNanos);
    }
    return true;
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  synchronized long bytes() {
    return bytes;
  }

  synchronized boolean isHalfFull() {
    return bytes > maxBytes / 2;
  }

  private void shed(Kind kind, Deque<Entry> queue) {
    while (bytes > maxBytes && !queue.isEmpty()) {
      bytes -= queue.remove().bytes();
      meters.dropped(kind, Loss.BUFFER_FULL, 1);
    }
  }

  private Deque<Entry> oldest() {
    Deque<Entry> oldest = null;
    for (Deque<Entry> queue : queues.values()) {
      if (!queue.isEmpty()
          && (oldest == null || queue.element().sequence() < oldest.element().sequence())) {
        oldest = queue;
      }
    }
    return requireNonNull(oldest);
  }

  /** An estimate of the heap that the event takes. */
  private static int weigh(Event event) {
    int bytes = 120 + weigh(event.requestId());
    if (event instanceof Event.Tokens tokens) {
      return bytes + (tokens.gapsMicros().length + 1) * (tokens.counts() == null ? 8 : 12);
    }
    if (event instanceof Event.Start start) {
      return bytes + weigh(start.attribution());
    }
    if (event instanceof Event.End end) {
      return bytes + weigh(end.attribution()) + weigh(end.outcome());
    }
    Event.Request request = (Event.Request) event;
    return bytes + weigh(request.attribution()) + weigh(request.outcome());
  }

  private static int weigh(Attribution of) {
    int bytes = 48 + weigh(of.model()) + weigh(of.tenant()) + weigh(of.node());
    for (Map.Entry<String, String> label : of.labels().entrySet()) {
      bytes += weigh(label.getKey()) + weigh(label.getValue());
    }
    return bytes + weigh(of.useCase()) + weigh(of.parentId()) + weigh(of.traceId());
  }

  private static int weigh(Outcome outcome) {
    int bytes = 160 + weigh(outcome.errorType());
    for (String stage : outcome.stagesMicros().keySet()) {
      bytes += 32 + weigh(stage);
    }
    return bytes;
  }

  private static int weigh(@Nullable String text) {
    return text == null ? 0 : 40 + text.length();
  }
}
