package dev.tachline.gateway.dialect;

import com.fasterxml.jackson.databind.JsonNode;

/** The output that one frame holds for one choice. Empty text is no output; white space is. */
final class Piece {
  private long characters;
  private boolean hasAnswer;
  private boolean hasReasoning;

  Piece answer(JsonNode text) {
    hasAnswer |= add(text);
    return this;
  }

  Piece reasoning(JsonNode text) {
    hasReasoning |= add(text);
    return this;
  }

  /** A tool's name or arguments, or audio. */
  Piece other(JsonNode text) {
    add(text);
    return this;
  }

  boolean isEmpty() {
    return characters == 0;
  }

  long characters() {
    return characters;
  }

  boolean hasAnswer() {
    return hasAnswer;
  }

  boolean hasReasoning() {
    return hasReasoning;
  }

  private boolean add(JsonNode text) {
    int length = Json.text(text).length();
    characters += length;
    return length > 0;
  }
}
