package dev.tachline.app.send;

import dev.tachline.core.event.Event;
import dev.tachline.gateway.publish.RejectionJson;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Rejection;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands batches from the thread that reads to the one that sends. It holds one batch at most. */
final class Outbox {
  private static final int BATCH_BYTES = 1 << 20;

  /** How long the first line of a batch waits for others, when the input is slow. */
  private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private Batch filling = new Batch(new ArrayList<>(), new ArrayList<>());
  private long bytes;
  private long dueNanos;
  private boolean closed;

  record Batch(List<Destination.Line> events, List<RejectionJson> rejections) {}

  EventSink sinkFor(String file) {
    return new EventSink() {
      @Override
      public void event(Event event, long line, Supplier<byte[]> original) throws IOException {
        // Written anew, so that it is one line, and fields that we ignore stay on this machine.
        var entry = new Destination.Line(event, EventJson.write(event), file, line);
        add(entry.json().length, batch -> batch.events().add(entry));
      }

      @Override
      public void rejected(Rejection rejection) throws IOException {
        var entry = new RejectionJson(rejection, file + ":" + rejection.line());
        add(
            200 + rejection.bytes().length + rejection.reason().length() + entry.origin().length(),
            batch -> batch.rejections().add(entry));
      }
    };
  }

  /** Waits for a batch that is full or due. Null once the outbox is closed and empty. */
  synchronized @Nullable Batch take() throws InterruptedException {
    while (!closed && bytes == 0) {
      wait();
    }
    while (!closed && bytes < BATCH_BYTES && dueNanos - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, dueNanos - System.nanoTime());
    }
    if (bytes == 0) {
      return null;
    }
    Batch full = filling;
    filling = new Batch(new ArrayList<>(), new ArrayList<>());
    bytes = 0;
    notifyAll();
    return full;
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  private synchronized void add(int size, Consumer<Batch> addition) throws IOException {
    try {
      while (!closed && bytes >= BATCH_BYTES) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      close();
    }
    if (closed) {
      throw new InterruptedIOException("Sending has stopped.");
    }
    boolean first = bytes == 0;
    if (first) {
      dueNanos = System.nanoTime() + LINGER_NANOS;
    }
    addition.accept(filling);
    bytes += size;
    if (first || bytes >= BATCH_BYTES) {
      notifyAll();
    }
  }
}
