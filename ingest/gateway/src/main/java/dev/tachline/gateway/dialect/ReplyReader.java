package dev.tachline.gateway.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.event.Status;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a reply on its way to the caller. What it learns does not depend on where reads are cut, on
 * line endings or on compression, and a reply that it cannot read is passed on all the same.
 */
public final class ReplyReader {
  /** A reply that unpacks to more than this, and like a bomb, would hold up every other stream. */
  private static final long BOMB_BYTES = 32 << 20;

  private final Observer observer;
  private final Framer framer;
  private final Repeats repeats;
  private int frames;
  private final @Nullable UsageFilter filter;
  private final @Nullable Codec decoder;
  private final @Nullable Codec encoder;
  private final ByteArrayOutputStream filtered = new ByteArrayOutputStream();
  private boolean decodable;
  private long packedBytes;
  private long plainBytes;

  /**
   * Starts on a reply whose head has come.
   *
   * @param hideUsage the usage chunk was asked for without the caller's knowledge
   */
  public ReplyReader(
      Call call,
      int httpStatus,
      Iterable<Map.Entry<String, String>> headers,
      boolean hideUsage,
      ChunkListener listener) {
    observer = new Observer(call, httpStatus, listener);
    String type = "";
    Coding coding = Coding.IDENTITY;
    for (Map.Entry<String, String> header : headers) {
      if (header.getKey().equalsIgnoreCase("Content-Type")) {
        type = header.getValue().toLowerCase(Locale.ROOT);
      } else if (header.getKey().equalsIgnoreCase("Content-Encoding")) {
        coding = coding == Coding.IDENTITY ? Coding.of(header.getValue()) : Coding.UNREADABLE;
      }
      observer.answer.stages.header(header.getKey(), header.getValue());
    }
    boolean accepted = httpStatus / 100 == 2;
    boolean hasLines =
        type.contains("ndjson") || (call.route().dialect() == Dialect.OLLAMA && call.wantsStream());
    observer.answer.streamed =
        accepted && (hasLines || type.contains("event-stream") || call.route().alwaysStreams());
    framer = new Framer(accepted && hasLines, this::frame);
    repeats = new Repeats(observer);
    decodable = coding != Coding.UNREADABLE;
    if (!decodable) {
      observer.goBlind();
    }
    boolean filters = hideUsage && accepted && decodable && !type.startsWith("application/json");
    filter = filters ? new UsageFilter() : null;
    decoder = coding.isCompressed() ? coding.decoder(this::plain) : null;
    encoder = coding.isCompressed() && filters ? coding.encoder(filtered::writeBytes) : null;
  }

  /** Whether the caller's bytes may differ from the server's, and so may their length. */
  public boolean altersBytes() {
    return filter != null;
  }

  /** The model, once the reply has named it. */
  public @Nullable String model() {
    return observer.answer.model;
  }

  /** Takes one read, and returns the bytes for the caller. */
  public byte[] read(byte[] bytes, long readNanos) {
    if (!decodable) {
      return bytes;
    }
    observer.stamp(readNanos);
    int repeated = decoder == null && framer.isIdle() ? repeats.read(bytes, 0) : 0;
    if (repeated == bytes.length) {
      return bytes;
    }
    int at = 0;
    try {
      if (decoder == null) {
        scan(bytes, repeated);
      } else {
        for (; at < bytes.length; at += Coding.SLICE_BYTES) {
          if (plainBytes > BOMB_BYTES && Coding.isBombRatio(packedBytes, plainBytes)) {
            observer.answer.stop(Status.ERROR, Verdict.BOMB);
            giveUp(bytes, at);
            break;
          }
          int length = Math.min(Coding.SLICE_BYTES, bytes.length - at);
          packedBytes += length;
          decoder.write(bytes, at, length);
        }
      }
    } catch (RuntimeException damaged) {
      giveUp(bytes, at);
    }
    byte[] changed = takeFiltered();
    return filter == null ? bytes : changed;
  }

  public void trailer(String name, String value) {
    observer.answer.stages.trailer(name, value);
  }

  /** Ends the reading, once, and returns any last bytes for the caller. */
  public byte[] end(Ending ending) {
    if (decoder != null) {
      decoder.close();
    }
    framer.end();
    if (filter != null && decodable) {
      filter.endEvent();
      release(filter);
    }
    int withoutTrailer = filtered.size();
    if (encoder != null) {
      encoder.close();
    }
    byte[] last = takeFiltered();
    return ending == Ending.WHOLE && decodable ? last : Arrays.copyOf(last, withoutTrailer);
  }

  /** What was learnt. Call it after {@link #end}. */
  public Reading reading(Ending ending, long arrivalNanos, long nowNanos) {
    return observer.finish(ending, framer.isInValue(), arrivalNanos, nowNanos);
  }

  /** The caller's own decoder will have to judge the rest. */
  private void giveUp(byte[] bytes, int from) {
    decodable = false;
    observer.goBlind();
    filtered.write(bytes, from, bytes.length - from);
  }

  private void plain(byte[] bytes) {
    plainBytes += bytes.length;
    if (!decodable) {
      return;
    }
    scan(bytes, framer.isIdle() ? repeats.read(bytes, 0) : 0);
  }

  /** Reads on from the end of the events that were repeats. */
  private void scan(byte[] bytes, int repeated) {
    pass(bytes, 0, repeated);
    int at = repeated;
    while (at < bytes.length) {
      int end = parseEvent(bytes, at);
      at = framer.isIdle() ? repeats.read(bytes, end) : end;
      pass(bytes, end, at);
    }
    if (filter != null) {
      release(filter);
    }
  }

  /** Goes byte by byte until an event or the bytes end, and returns where that is. */
  private int parseEvent(byte[] bytes, int from) {
    boolean fromItsStart = framer.isIdle();
    frames = 0;
    int at = from;
    do {
      byte next = bytes[at++];
      framer.accept(next);
      if (filter != null) {
        filter.accept(next, framer.isInEvent());
      }
    } while (at < bytes.length && !framer.isIdle());
    JsonNode event = observer.lastEvent();
    if (fromItsStart && framer.isIdle() && frames == 1 && event != null) {
      repeats.missed(bytes, from, at, event);
    }
    return at;
  }

  private void pass(byte[] bytes, int from, int to) {
    if (filter != null && to > from) {
      filter.pass(bytes, from, to);
    }
  }

  private void frame(Framer.Kind kind, JsonOutline json) {
    frames++;
    boolean onlyUsage = observer.frame(kind, json);
    if (filter != null) {
      filter.frame(onlyUsage);
    }
  }

  private void release(UsageFilter from) {
    byte[] bytes = from.take();
    if (encoder == null) {
      filtered.writeBytes(bytes);
    } else if (bytes.length > 0) {
      encoder.write(bytes, 0, bytes.length);
    }
  }

  private byte[] takeFiltered() {
    byte[] bytes = filtered.toByteArray();
    filtered.reset();
    return bytes;
  }
}
