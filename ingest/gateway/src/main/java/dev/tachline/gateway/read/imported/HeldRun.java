package dev.tachline.gateway.read.imported;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.UnreadableInputException;
import dev.tachline.schemas.json.EventJson;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Function;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Requests that wait for something that only the end of their run tells, such as when that was. A
 * large run's wait in a temporary file.
 */
public final class HeldRun implements Closeable {
  private static final int MEMORY_BYTES = 2 * 1024 * 1024;

  private final DeferredFileOutputStream spool =
      DeferredFileOutputStream.builder().setThreshold(MEMORY_BYTES).setPrefix("tachline-run").get();
  private final DataOutputStream out = new DataOutputStream(new BufferedOutputStream(spool));
  private long size;
  private long endMicros;

  public void add(Event.Request request, long line) throws IOException {
    byte[] json = EventJson.write(request);
    try {
      out.writeLong(line);
      out.writeInt(json.length);
      out.write(json);
    } catch (IOException e) {
      throw UnreadableInputException.noTemporaryFile(e);
    }
    size++;
    long known =
        requireNonNullElse(request.e2eMicros(), requireNonNullElse(request.ttftMicros(), 0L));
    endMicros = Math.max(endMicros, request.timeMicros() + known);
  }

  public long size() {
    return size;
  }

  /** The last finish so far. */
  public long endMicros() {
    return endMicros;
  }

  /**
   * Gives the sink every request, once.
   *
   * @param options if they say when the run ended, it is moved there as a whole
   * @param completion gives a request its last details, or null to leave it out
   */
  public void release(
      ReadOptions options,
      EventSink sink,
      Function<Event.Request, Event.@Nullable Request> completion)
      throws IOException {
    long shift = options.endedAt() == null ? 0 : Micros.of(options.endedAt()) - endMicros;
    try {
      out.close();
    } catch (IOException e) {
      throw UnreadableInputException.noTemporaryFile(e);
    }
    try (var in = new DataInputStream(new BufferedInputStream(spool.toInputStream()))) {
      for (long i = 0; i < size; i++) {
        long line = in.readLong();
        byte[] json = in.readNBytes(in.readInt());
        try {
          Event.Request request = completion.apply((Event.Request) EventJson.parse(json));
          if (request != null) {
            long arrival = request.timeMicros() + shift;
            Event.Request moved =
                Retelling.recast(request, request.requestId(), arrival, request.attribution());
            Retelling.tell(moved, line, options, sink);
          }
        } catch (InvalidEventException e) {
          Retelling.reject(e.fault(), e.reason(), line, sink);
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (spool.getPath() != null) {
      try (spool) {
        Files.deleteIfExists(spool.getPath());
      }
    }
  }
}
