package dev.tachline.gateway.dialect;

import static dev.tachline.gateway.dialect.Json.count;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.event.Status;
import org.jspecify.annotations.Nullable;

/** OpenAI's chat and completions, as OpenAI, vLLM, SGLang and llama.cpp send them. */
final class OpenAiFrames {
  private static final int LONGER_THAN_A_TOKEN = 128;

  private OpenAiFrames() {}

  static void read(JsonNode frame, Answer answer) {
    answer.name(frame.path("model"));
    JsonNode choices = frame.path("choices");
    Usage usage = usage(frame.path("usage"));
    boolean mayBeRunning = answer.streamed && choices.size() == 1;
    for (JsonNode choice : choices) {
      choice(choice, mayBeRunning ? usage.output() : null, answer);
    }
    LlamaCppFrames.read(frame, answer);
    if (mayBeRunning && answer.hasRunningCounts && usage.output() != null) {
      answer.state(summed(choices.path(0).path("index").asInt(), usage, answer));
    } else {
      answer.state(usage);
    }
    JsonNode metrics = frame.path("metrics");
    answer.stages.millis("queue", Json.number(metrics.path("queue_time_ms")));
    answer.stages.millis("prefill", Json.number(metrics.path("time_to_first_token_ms")));
    answer.stages.millis(Stages.DECODE, Json.number(metrics.path("generation_time_ms")));
  }

  /** Whether this is the chunk that {@code include_usage} adds. */
  static boolean holdsOnlyUsage(JsonNode frame) {
    return frame.path("usage").isObject()
        && frame.path("choices").isEmpty()
        && !frame.hasNonNull("error");
  }

  private static void choice(JsonNode choice, @Nullable Long runningCount, Answer answer) {
    int index = choice.path("index").asInt();
    Piece piece = piece(choice);
    if (!isEcho(index, choice, runningCount, answer)) {
      answer.output(index, piece, runningCount);
    }
    Choices.Choice state = answer.choices.get(index);
    String reason = Json.text(choice.path("finish_reason"));
    switch (reason) {
      case "" -> {}
      case "abort" -> answer.stop(Status.CANCELLED, "aborted");
      case "error" -> answer.fail(choice.path("error"));
      default -> state.finish();
    }
  }

  private static Piece piece(JsonNode choice) {
    JsonNode delta = choice.hasNonNull("delta") ? choice.path("delta") : choice.path("message");
    Piece piece =
        new Piece()
            .answer(choice.path("text"))
            .answer(delta.path("content"))
            .answer(delta.path("refusal"))
            .answer(delta.path("audio").path("transcript"))
            .other(delta.path("audio").path("data"))
            .reasoning(delta.path("reasoning"))
            .reasoning(delta.path("reasoning_content"));
    for (JsonNode part : delta.path("content")) {
      piece.answer(part.path("text"));
    }
    function(delta.path("function_call"), piece);
    for (JsonNode call : delta.path("tool_calls")) {
      function(call.path("function"), piece);
      piece.other(call.path("custom").path("name")).other(call.path("custom").path("input"));
    }
    return piece;
  }

  private static void function(JsonNode function, Piece piece) {
    piece.other(function.path("name")).other(function.path("arguments"));
  }

  private static boolean isEcho(int index, JsonNode choice, @Nullable Long count, Answer answer) {
    if (answer.call.echo() == null || !answer.streamed) {
      return false;
    }
    if (count != null) {
      return count == 0;
    }
    boolean isChat = choice.has("delta");
    String text = Json.text(isChat ? choice.path("delta").path("content") : choice.path("text"));
    if (index != 0 || text.isEmpty()) {
      return false;
    }
    // A chat may not be echoed at all, and if it is, then in one piece.
    boolean mayBeWhole = text.length() >= Math.min(answer.echoLeft.length(), LONGER_THAN_A_TOKEN);
    boolean repeats = answer.echoLeft.startsWith(text) && (!isChat || mayBeWhole);
    answer.echoLeft = repeats && !isChat ? answer.echoLeft.substring(text.length()) : "";
    return repeats;
  }

  /** A running count is for one choice alone. Choices that share a prompt count it once. */
  private static Usage summed(int index, Usage usage, Answer answer) {
    if (usage.output() != null) {
      answer.choices.get(index).count(usage.output());
    }
    if (usage.input() != null) {
      int prompt = Math.max(0, index) / answer.call.choices();
      answer.promptTokens.put(Math.min(prompt, answer.call.prompts() - 1), usage.input());
    }
    if (answer.choices.size() == 1) {
      return usage;
    }
    long input = answer.promptTokens.values().stream().mapToLong(Long::longValue).sum();
    return new Usage(input, usage.cached(), usage.written(), answer.choices.tokens(), null);
  }

  private static Usage usage(JsonNode usage) {
    JsonNode prompt = usage.path("prompt_tokens_details");
    Long input = count(usage.path("prompt_tokens"));
    Long output = count(usage.path("completion_tokens"));
    Long reasoning =
        count(
            usage.path("completion_tokens_details").path("reasoning_tokens"),
            usage.path("reasoning_tokens"));
    // Some hosts leave reasoning out of completion_tokens, which their total gives away.
    if (input != null
        && output != null
        && reasoning != null
        && input + output + reasoning == Json.countOrZero(usage.path("total_tokens"))) {
      output += reasoning;
    }
    return new Usage(
        input,
        count(prompt.path("cached_tokens"), usage.path("prompt_cache_hit_tokens")),
        count(prompt.path("cache_write_tokens")),
        output,
        reasoning);
  }
}
