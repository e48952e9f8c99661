package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Json.count;

import com.fasterxml.jackson.databind.JsonNode;

/** What llama.cpp adds to OpenAI's frames, and the frames of its own {@code /completion}. */
final class LlamaCppFrames {
  private LlamaCppFrames() {}

  static void read(JsonNode frame, Answer answer) {
    if (frame.path("stop").isBoolean()) {
      nativeFrame(frame, answer);
    }
    JsonNode timings = frame.path("timings");
    Long fresh = count(timings.path("prompt_n"));
    if (fresh == null) {
      return;
    }
    // Builds from before cache_n give the whole prompt only in usage or tokens_evaluated.
    Long cached = count(timings.path("cache_n"));
    Long input = answer.usage.input();
    if (input == null) {
      input = fresh + (cached == null ? 0 : cached);
    }
    Long output = answer.choices.size() > 1 ? null : count(timings.path("predicted_n"));
    answer.state(new Usage(input, cached, null, output, null));
    readTimings(timings, answer);
  }

  static void readTimings(JsonNode timings, Answer answer) {
    answer.stages.millis("prefill", Json.number(timings.path("prompt_ms")));
    answer.stages.millis(Stages.DECODE, Json.number(timings.path("predicted_ms")));
  }

  private static void nativeFrame(JsonNode frame, Answer answer) {
    int index = frame.path("index").asInt();
    Long predicted = count(frame.path("tokens_predicted"));
    answer.output(index, new Piece().answer(frame.path("content")), predicted);
    Choices.Choice choice = answer.choices.get(index);
    if (predicted != null) {
      choice.count(predicted);
      Long input = count(frame.path("tokens_evaluated"));
      answer.state(new Usage(input, null, null, answer.choices.tokens(), null));
    }
    if (frame.path("stop").booleanValue()) {
      choice.finish();
    }
  }
}
