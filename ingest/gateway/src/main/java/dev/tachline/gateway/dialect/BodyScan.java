package dev.tachline.gateway.dialect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over a request's JSON. What was read before a fault or a cut still stands. */
final class BodyScan {
  private static final Set<String> PROMPT_FIELDS =
      Set.of(
          "messages",
          "prompt",
          "suffix",
          "input",
          "instructions",
          "system",
          "tools",
          "functions",
          "contents",
          "systeminstruction",
          "system_instruction",
          "input_prefix",
          "input_suffix",
          "input_extra");

  /** Their size says nothing about tokens. */
  private static final Set<String> MEDIA_FIELDS =
      Set.of("url", "image_url", "images", "data", "file_data", "encrypted_content", "signature");

  private static final int MAX_OPTIONS_BYTES = 4096;

  @Nullable String model;
  @Nullable Boolean stream;
  int choices = 1;
  int prompts = 1;
  long promptBytes;
  boolean echo;
  String promptStart = "";

  /** Where the value of {@code stream_options} lies, or -1. */
  int optionsFrom = -1;

  int optionsTo = -1;

  /** Where the brace that ends the body lies, or -1 if it is not a whole object in UTF-8. */
  int closingBrace = -1;

  BodyScan(byte[] body) {
    try (JsonParser parser = Json.MAPPER.createParser(body)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return;
      }
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        parser.nextToken();
        field(name, parser);
      }
      closingBrace = (int) parser.currentTokenLocation().getByteOffset();
    } catch (IOException | RuntimeException e) {
      // The server will judge the body.
      closingBrace = -1;
    }
  }

  /** The caller's own {@code stream_options}; null when they cannot be added to. */
  @Nullable JsonNode options(byte[] body) {
    if (closingBrace < 0 || optionsTo - optionsFrom > MAX_OPTIONS_BYTES) {
      return null;
    }
    try {
      JsonNode options =
          optionsFrom < 0
              ? Json.MAPPER.nullNode()
              : Json.MAPPER.readTree(body, optionsFrom, optionsTo - optionsFrom);
      return options.isNull() || options.isObject() ? options : null;
    } catch (IOException e) {
      return null;
    }
  }

  private void field(String name, JsonParser parser) throws IOException {
    switch (name) {
      case "model" -> model = parser.hasToken(JsonToken.VALUE_STRING) ? parser.getText() : null;
      case "stream" ->
          stream = parser.hasToken(JsonToken.VALUE_NULL) ? null : parser.getValueAsBoolean();
      case "n" -> choices = Math.max(1, parser.getValueAsInt(1));
      case "echo" -> echo = parser.getValueAsBoolean();
      case "stream_options" -> {
        optionsFrom = (int) parser.currentTokenLocation().getByteOffset();
        parser.skipChildren().finishToken();
        optionsTo = (int) parser.currentLocation().getByteOffset();
      }
      case "prompt" -> prompt(parser);
      default -> {
        if (PROMPT_FIELDS.contains(name.toLowerCase(Locale.ROOT))) {
          measure(parser, true);
        }
      }
    }
    parser.skipChildren();
  }

  /** Text, token ids, or a list of either, each of which is answered. */
  private void prompt(JsonParser parser) throws IOException {
    if (!parser.hasToken(JsonToken.START_ARRAY)) {
      keepStart(parser);
      measure(parser, true);
      return;
    }
    int listed = 0;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (!parser.currentToken().isNumeric() && listed++ == 0) {
        keepStart(parser);
      }
      measure(parser, true);
    }
    prompts = Math.max(1, listed);
  }

  private void keepStart(JsonParser parser) throws IOException {
    if (parser.hasToken(JsonToken.VALUE_STRING)) {
      int length = Math.min(parser.getTextLength(), 2 * JsonOutline.MAX_TEXT_BYTES);
      promptStart = new String(parser.getTextCharacters(), parser.getTextOffset(), length);
    }
  }

  /** The parser's limit on nesting bounds the recursion. */
  private void measure(JsonParser parser, boolean isText) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String name = parser.currentName();
          parser.nextToken();
          if (name.equals("content")) {
            // A chat's echo is its last message.
            keepStart(parser);
          }
          measure(parser, !MEDIA_FIELDS.contains(name));
        }
      }
      case START_ARRAY -> {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          measure(parser, isText);
        }
      }
      case VALUE_STRING -> promptBytes += isText ? utf8Length(parser) : 0;
      case VALUE_NUMBER_INT -> promptBytes += Call.BYTES_PER_TOKEN;
      default -> {}
    }
  }

  private static long utf8Length(JsonParser parser) throws IOException {
    char[] text = parser.getTextCharacters();
    long bytes = 0;
    for (int i = parser.getTextOffset(), end = i + parser.getTextLength(); i < end; i++) {
      bytes += text[i] < 0x80 ? 1 : text[i] < 0x800 || Character.isSurrogate(text[i]) ? 2 : 3;
    }
    return bytes;
  }
}
