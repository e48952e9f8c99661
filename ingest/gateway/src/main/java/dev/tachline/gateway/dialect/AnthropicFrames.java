package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Json.count;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;

/** Anthropic's Messages API. */
final class AnthropicFrames {
  private AnthropicFrames() {}

  static void read(JsonNode frame, Answer answer) {
    switch (Json.text(frame.path("type"))) {
      case "message_start" -> message(frame.path("message"), answer);
      case "content_block_start" -> block(frame.path("content_block"), answer);
      case "content_block_delta" -> block(frame.path("delta"), answer);
      case "message_delta" -> usage(frame.path("usage"), answer);
      case "message_stop" -> answer.ended = true;
      default -> {
        if (!answer.streamed) {
          message(frame, answer);
        }
      }
    }
  }

  private static void message(JsonNode message, Answer answer) {
    answer.name(message.path("model"));
    message.path("content").forEach(block -> block(block, answer));
    usage(message.path("usage"), answer);
  }

  private static void block(JsonNode block, Answer answer) {
    Piece piece =
        new Piece()
            .answer(block.path("text"))
            .reasoning(block.path("thinking"))
            .other(block.path("partial_json"));
    if (Json.text(block.path("type")).endsWith("tool_use")) {
      piece.other(block.path("name"));
    }
    answer.output(0, piece, null);
  }

  /** Anthropic's input leaves out the cache, and any of the three parts may be restated alone. */
  private static void usage(JsonNode usage, Answer answer) {
    Usage before = answer.usage;
    Usage parts =
        before.replacedBy(
            new Usage(
                null,
                count(usage.path("cache_read_input_tokens")),
                count(usage.path("cache_creation_input_tokens")),
                null,
                null));
    Long fresh = count(usage.path("input_tokens"));
    if (fresh == null && before.input() != null) {
      fresh = before.input() - cache(before);
    }
    answer.state(
        new Usage(
            fresh == null ? null : fresh + cache(parts),
            parts.cached(),
            parts.written(),
            count(usage.path("output_tokens")),
            count(usage.path("output_tokens_details").path("thinking_tokens"))));
  }

  private static long cache(Usage usage) {
    return requireNonNullElse(usage.cached(), 0L) + requireNonNullElse(usage.written(), 0L);
  }
}
