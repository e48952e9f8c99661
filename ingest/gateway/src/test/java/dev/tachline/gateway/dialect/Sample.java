package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.event.StatedTokens;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;

/** A whole stream in each dialect, with its figures worked out by hand. */
@SuppressWarnings("ImmutableEnumChecker") // StatedTokens is a record of numbers.
enum Sample {
  OPENAI_CHAT(Replay.CHAT, "A1 A1 A1", new StatedTokens(17_903L, 17_817L, null, 13L, 10L, 3L)),
  VLLM_TWO_CHOICES(Replay.CHAT, "r1 A2", new StatedTokens(20L, 16L, null, 9L, null, 4L)),
  SGLANG_TOOL(Replay.CHAT, "r1 r1 r1", new StatedTokens(7L, null, null, 5L, 1L, null)),
  LLAMA_TIMINGS(Replay.CHAT, "A1 A1", new StatedTokens(30L, 26L, null, 2L, null, null)),
  LLAMA_NATIVE("/completion", "A1 A2", new StatedTokens(30L, 26L, null, 3L, null, null)),
  RESPONSES("/v1/responses", "A1 A1", new StatedTokens(50L, 30L, 5L, 66L, 64L, 2L)),
  ANTHROPIC("/v1/messages", "r1 A1 r1", new StatedTokens(10L, 1L, null, 15L, null, null)),
  GEMINI(Replay.GEMINI, "A59 A300", new StatedTokens(12L, 8L, null, 1020L, 661L, 359L)),
  GEMINI_ARRAY(Replay.GEMINI, "r1 r1", new StatedTokens(15L, null, null, 30L, 20L, null)),
  OLLAMA("/api/chat", "r1 A1", new StatedTokens(26L, null, null, 4L, null, null));

  final String path;

  /** Each chunk's tokens, after A for answer text and r for the rest. */
  final String chunks;

  final StatedTokens tokens;
  private final String text = load();

  Sample(String path, String chunks, StatedTokens tokens) {
    this.path = path;
    this.chunks = chunks;
    this.tokens = tokens;
  }

  String text() {
    return text;
  }

  private String load() {
    String file = name().toLowerCase(Locale.ROOT).replace('_', '-') + ".txt";
    try (InputStream in = Sample.class.getResourceAsStream(file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text before the line that holds {@code marker}. */
  String before(String marker) {
    return text().substring(0, text().lastIndexOf('\n', text().indexOf(marker)) + 1);
  }
}
