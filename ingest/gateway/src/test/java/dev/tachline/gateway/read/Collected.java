package dev.tachline.gateway.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;

/** A sink that keeps everything. */
public final class Collected implements EventSink {
  /** 2026-06-01T00:00:00Z. */
  public static final long NOW_MICROS = 1_780_272_000_000_000L;

  public final List<Event> events = new ArrayList<>();
  public final List<Long> lines = new ArrayList<>();
  public final List<String> texts = new ArrayList<>();
  public final List<Rejection> rejections = new ArrayList<>();
  public final List<String> notes = new ArrayList<>();

  public static byte[] gzip(byte[] plain) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  @Override
  public void event(Event event, long line, Supplier<byte[]> bytes) {
    events.add(event);
    lines.add(line);
    texts.add(new String(bytes.get(), UTF_8));
  }

  @Override
  public void rejected(Rejection rejection) {
    rejections.add(rejection);
  }

  @Override
  public void note(String text) {
    notes.add(text);
  }

  public List<String> ids() {
    return events.stream().map(Event::requestId).toList();
  }

  /** Each rejection as its line, a colon and its bytes. */
  public List<String> rejectedPieces() {
    return rejections.stream()
        .map(each -> each.line() + ":" + new String(each.bytes(), UTF_8))
        .toList();
  }
}
