package dev.tachline.gateway.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import dev.tachline.gateway.read.Rejection;
import java.util.Arrays;
import java.util.Base64;
import java.util.Set;

/**
 * Input that a sender rejected while reading, as a line of JSON for the pipeline's dead letters.
 */
public record RejectionJson(Rejection rejection, String origin) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_TEXT_CHARACTERS = 2000;
  private static final int MAX_LINE_BYTES = 1 << 20;
  private static final Set<Fault> READING_FAULTS =
      Set.of(Fault.MALFORMED, Fault.INVALID, Fault.TOO_LARGE, Fault.FUTURE);

  /** One line, without a line break. */
  public byte[] write() {
    byte[] bytes = rejection.bytes();
    return JSON.createObjectNode()
        .put("fault", rejection.fault().key())
        .put("reason", cut(rejection.reason()))
        .put("origin", cut(origin))
        .put("payload", Arrays.copyOf(bytes, Math.min(bytes.length, DeadLetter.MAX_PAYLOAD_BYTES)))
        .put("size", rejection.size())
        .toString()
        .getBytes(UTF_8);
  }

  /** Throws {@link IllegalArgumentException}, naming the field, if the line is not one of these. */
  public static RejectionJson parse(String line) {
    if (line.length() > MAX_LINE_BYTES) {
      throw new IllegalArgumentException("The line is over 1 MiB.");
    }
    JsonNode fields;
    try {
      fields = JSON.readTree(line);
    } catch (JacksonException e) {
      throw new IllegalArgumentException("The line is not JSON.", e);
    }
    Fault fault =
        Fault.fromKey(text(fields, "fault"))
            .filter(READING_FAULTS::contains)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "fault is not malformed, invalid, too_large or future."));
    String encoded = text(fields, "payload");
    byte[] payload;
    try {
      payload = Base64.getDecoder().decode(encoded);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("payload is not base64.", e);
    }
    long size = Math.max(payload.length, fields.path("size").asLong());
    return new RejectionJson(
        new Rejection(0, fault, text(fields, "reason"), payload, size), text(fields, "origin"));
  }

  private static String text(JsonNode fields, String name) {
    if (!fields.path(name).isTextual()) {
      throw new IllegalArgumentException(name + " is missing, or is not a string.");
    }
    return fields.path(name).asText();
  }

  private static String cut(String text) {
    return text.substring(0, Math.min(text.length(), MAX_TEXT_CHARACTERS));
  }
}
