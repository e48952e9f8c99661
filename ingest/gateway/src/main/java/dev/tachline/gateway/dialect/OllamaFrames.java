package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Json.count;

import com.fasterxml.jackson.databind.JsonNode;

/** Ollama's {@code /api/chat} and {@code /api/generate}. */
final class OllamaFrames {
  private static final double NANOS_PER_MILLI = 1e6;

  private OllamaFrames() {}

  static void read(JsonNode frame, Answer answer) {
    answer.name(frame.path("model"));
    JsonNode message = frame.path("message");
    Piece piece =
        new Piece()
            .answer(frame.path("response"))
            .answer(message.path("content"))
            .reasoning(frame.path("thinking"))
            .reasoning(message.path("thinking"));
    message.path("tool_calls").forEach(call -> piece.other(call.path("function").path("name")));
    answer.output(0, piece, null);
    if (frame.path("done").asBoolean()) {
      last(frame, answer);
    }
  }

  private static void last(JsonNode frame, Answer answer) {
    answer.ended = true;
    String reason = Json.text(frame.path("done_reason"));
    answer.generatedNothing = reason.equals("load") || reason.equals("unload");
    Long input = count(frame.path("prompt_eval_count"));
    Long output = count(frame.path("eval_count"));
    // A zero is left out, but a line with neither count has simply not counted.
    if (input != null || output != null) {
      answer.state(
          new Usage(input == null ? 0 : input, null, null, output == null ? 0 : output, null));
    }
    answer.stages.millis("load", millis(frame, "load_duration"));
    answer.stages.millis("prefill", millis(frame, "prompt_eval_duration"));
    answer.stages.millis(Stages.DECODE, millis(frame, "eval_duration"));
    answer.stages.millis(Stages.TOTAL, millis(frame, "total_duration"));
  }

  private static double millis(JsonNode frame, String field) {
    return Json.number(frame.path(field)) / NANOS_PER_MILLI;
  }
}
