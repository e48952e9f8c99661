package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Json.count;
import static dev.tachline.gateway.dialect.Json.countOrZero;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Gemini's {@code generateContent}, whose every frame is a whole response object. */
final class GeminiFrames {
  private GeminiFrames() {}

  static void read(JsonNode frame, Answer answer) {
    JsonNode usage = frame.path("usageMetadata");
    JsonNode candidates = frame.path("candidates");
    boolean isAlone = candidates.size() == 1 && answer.choices.size() <= 1;
    for (JsonNode candidate : candidates) {
      int index = candidate.path("index").asInt();
      Long runningCount = isAlone && index == 0 ? count(usage.path("candidatesTokenCount")) : null;
      answer.output(index, piece(candidate), runningCount);
      Choices.Choice choice = answer.choices.get(index);
      if (!Json.text(candidate.path("finishReason")).isEmpty()) {
        choice.finish();
      }
    }
    answer.ended |= frame.path("promptFeedback").hasNonNull("blockReason");
    answer.state(usage(usage, answer.ended || answer.isAnswered()));
  }

  private static Piece piece(JsonNode candidate) {
    Piece piece = new Piece();
    for (JsonNode part : candidate.path("content").path("parts")) {
      if (part.path("thought").asBoolean()) {
        piece.reasoning(part.path("text"));
      } else {
        piece.answer(part.path("text"));
      }
      piece
          .other(part.path("functionCall").path("name"))
          .other(part.path("executableCode").path("code"))
          .other(part.path("inlineData").path("data"));
    }
    return piece;
  }

  private static Usage usage(JsonNode usage, boolean isLast) {
    Long prompt = count(usage.path("promptTokenCount"));
    Long input =
        prompt == null ? null : prompt + countOrZero(usage.path("toolUsePromptTokenCount"));
    return new Usage(
        input,
        count(usage.path("cachedContentTokenCount")),
        null,
        output(usage, input, isLast),
        count(usage.path("thoughtsTokenCount")));
  }

  /** By the total, which is right whether or not the candidates' count includes thoughts. */
  private static @Nullable Long output(JsonNode usage, @Nullable Long input, boolean isLast) {
    long total = countOrZero(usage.path("totalTokenCount"));
    long output =
        input != null && total > input
            ? total - input
            : countOrZero(usage.path("candidatesTokenCount"))
                + countOrZero(usage.path("thoughtsTokenCount"));
    // Zero is left out, so before the end it means no count yet.
    return output > 0 || (isLast && input != null && total == input) ? output : null;
  }
}
