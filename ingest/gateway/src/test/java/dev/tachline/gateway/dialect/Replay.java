package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.Outcome;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Plays a reply to a reader. The request arrives at 0, and each read comes 100 ms after the last.
 */
final class Replay {
  static final String CHAT = "/v1/chat/completions";
  static final String GEMINI = "/v1beta/models/gemini:streamGenerateContent";
  static final long STEP_NANOS = 100_000_000;

  /** Its prompt has 40 bytes. */
  static final String REQUEST = "{\"messages\":[{\"content\":\"" + "word ".repeat(8) + "\"}]}";

  final List<Long> chunkNanos = new ArrayList<>();
  final ByteArrayOutputStream forCaller = new ByteArrayOutputStream();
  final ReplyReader reader;
  private final List<String> chunks = new ArrayList<>();
  private long nowNanos;

  Replay(String path, String request, int status, boolean hideUsage, String... headers) {
    Route route = Route.of("POST", path).orElseThrow();
    Call call = new RequestBody(route, request.getBytes(UTF_8), null).call();
    var entries =
        Stream.of(headers)
            .map(line -> line.split(": ", 2))
            .map(h -> Map.entry(h[0], h[1]))
            .toList();
    reader =
        new ReplyReader(
            call,
            status,
            entries,
            hideUsage,
            (nanos, tokens, isAnswer) -> {
              chunks.add((isAnswer ? "A" : "r") + tokens);
              chunkNanos.add(nanos);
            });
  }

  static Replay of(String path, String... headers) {
    return new Replay(path, REQUEST, 200, false, headers);
  }

  static String event(String json) {
    return "data: " + json.replace('\'', '"') + "\n\n";
  }

  static String token(String text) {
    return event("{'choices':[{'index':0,'delta':{'content':'" + text + "'}}]}");
  }

  Replay read(String text) {
    return read(text.getBytes(UTF_8));
  }

  Replay read(byte[] bytes) {
    nowNanos += STEP_NANOS;
    forCaller.writeBytes(reader.read(bytes, nowNanos));
    return this;
  }

  /** Reads JSON that is written with single quotes. */
  Replay json(String json) {
    return read(json.replace('\'', '"'));
  }

  Reading end(Ending ending) {
    forCaller.writeBytes(reader.end(ending));
    return reader.reading(ending, 0, nowNanos + STEP_NANOS);
  }

  Outcome outcome() {
    return end(Ending.WHOLE).outcome();
  }

  String chunks() {
    return String.join(" ", chunks);
  }
}
