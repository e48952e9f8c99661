package dev.tachline.gateway.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.BiConsumer;

/** A family of APIs that share the shape of their replies. */
public enum Dialect {
  /** Chat and completions, with the extensions of vLLM, SGLang and llama.cpp. */
  OPENAI(OpenAiFrames::read),
  /** Its own routes, which have no {@code stream_options} and no {@code [DONE]}. */
  LLAMA_CPP(OpenAiFrames::read),
  RESPONSES(ResponsesFrames::read),
  ANTHROPIC(AnthropicFrames::read),
  GEMINI(GeminiFrames::read),
  OLLAMA(OllamaFrames::read);

  @SuppressWarnings("ImmutableEnumChecker") // A reference to a static method.
  private final BiConsumer<JsonNode, Answer> reader;

  Dialect(BiConsumer<JsonNode, Answer> reader) {
    this.reader = reader;
  }

  /** Takes one event of a stream, or the whole of a reply that is not streamed. */
  void read(JsonNode frame, Answer answer) {
    reader.accept(frame, answer);
  }
}
