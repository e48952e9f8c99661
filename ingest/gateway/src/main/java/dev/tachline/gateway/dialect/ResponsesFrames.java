package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Json.count;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.event.Status;

/** OpenAI's Responses API. */
final class ResponsesFrames {
  private ResponsesFrames() {}

  static void read(JsonNode frame, Answer answer) {
    JsonNode response = answer.streamed ? frame.path("response") : frame;
    JsonNode delta = frame.path("delta");
    Piece piece = new Piece();
    // Listed by name, since a tool's own output also comes as a delta.
    switch (Json.text(frame.path("type"))) {
      case "response.output_text.delta",
          "response.refusal.delta",
          "response.audio.transcript.delta" ->
          piece.answer(delta);
      case "response.reasoning_text.delta",
          "response.reasoning.delta",
          "response.reasoning_summary_text.delta" ->
          piece.reasoning(delta);
      case "response.function_call_arguments.delta",
          "response.custom_tool_call_input.delta",
          "response.mcp_call_arguments.delta",
          "response.code_interpreter_call_code.delta",
          "response.shell_call_command.delta",
          "response.audio.delta" ->
          piece.other(delta);
      case "response.completed", "response.incomplete" -> answer.ended = true;
      case "response.failed" -> answer.fail(response.path("error"));
      default -> {}
    }
    for (JsonNode item : frame.path("output")) {
      piece.other(item.path("arguments"));
      item.path("content").forEach(part -> piece.answer(part.path("text")));
    }
    answer.output(0, piece, null);
    response(response, answer);
    LlamaCppFrames.readTimings(frame.path("timings"), answer);
  }

  private static void response(JsonNode response, Answer answer) {
    answer.name(response.path("model"));
    switch (Json.text(response.path("status"))) {
      case "failed" -> answer.fail(response.path("error"));
      case "cancelled" -> answer.stop(Status.CANCELLED, "aborted");
      default -> {}
    }
    JsonNode usage = response.path("usage");
    answer.state(
        new Usage(
            count(usage.path("input_tokens")),
            count(usage.path("input_tokens_details").path("cached_tokens")),
            count(usage.path("input_tokens_details").path("cache_write_tokens")),
            count(usage.path("output_tokens")),
            count(usage.path("output_tokens_details").path("reasoning_tokens"))));
  }
}
