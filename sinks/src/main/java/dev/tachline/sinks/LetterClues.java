package dev.tachline.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.schemas.wire.WireFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * What a dead letter's bytes say of whose they are. They were rejected, so they may be cut short or
 * break any rule.
 *
 * @param tenants the one that an event states, or else every text that might be one
 */
record LetterClues(Set<String> tenants, @Nullable String requestId) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Schema EVENT = eventSchema();

  /** Tried at every quote, since one may be missing. A name's 256 bytes can all be escapes. */
  private static final Pattern MEMBER =
      Pattern.compile("\"(?=([\\w.-]{1,128}+)\"\\s*+:\\s*+(\"(?:[^\"\\\\]|\\\\.){0,1536}+\"))");

  private static final int WIRE_PREFIX_BYTES = 5;

  /** In bytes of an unknown layout, only texts of these lengths are looked for. */
  static LetterClues in(byte[] payload, Set<Integer> nameBytes) {
    return inOwnAvro(payload)
        .orElseGet(
            () -> {
              LetterClues json = inJson(payload);
              boolean binary = payload.length > 0 && payload[0] >= 0 && payload[0] < '\t';
              return binary && json.tenants.isEmpty()
                  ? new LetterClues(avroTexts(payload, nameBytes), json.requestId)
                  : json;
            });
  }

  private static LetterClues inJson(byte[] payload) {
    Map<String, Set<String>> members = new HashMap<>();
    for (Matcher member = MEMBER.matcher(new String(payload, UTF_8)); member.find(); ) {
      members
          .computeIfAbsent(member.group(1), absent -> new HashSet<>())
          .add(unquoted(member.group(2)));
    }
    Set<String> tenants = new HashSet<>(members.getOrDefault("tenant", Set.of()));
    if (tenants.isEmpty()) {
      // Any attribute of a span can be set to name the tenant.
      boolean span = members.containsKey("spanId");
      members.forEach(
          (name, values) -> {
            if (span || name.toLowerCase(Locale.ROOT).contains("tenant")) {
              tenants.addAll(values);
            }
          });
    }
    return new LetterClues(
        tenants, members.getOrDefault("request_id", Set.of()).stream().findAny().orElse(null));
  }

  private static String unquoted(String literal) {
    try {
      return JSON.readValue(literal, String.class);
    } catch (IOException e) {
      return literal.substring(1, literal.length() - 1);
    }
  }

  /** The fields are skipped, not read, so that no length in them is trusted with memory. */
  private static Optional<LetterClues> inOwnAvro(byte[] payload) {
    if (payload.length <= WIRE_PREFIX_BYTES || payload[0] != 0) {
      return Optional.empty();
    }
    var bytes = new ByteArrayInputStream(payload, WIRE_PREFIX_BYTES, payload.length);
    Decoder in = DecoderFactory.get().directBinaryDecoder(bytes, null);
    Set<String> tenants = new HashSet<>();
    String requestId = null;
    try {
      for (Schema.Field field : EVENT.getFields()) {
        if (field.name().equals("request_id")) {
          requestId = new String(bytes.readNBytes(in.readInt()), UTF_8);
        } else if (!field.name().equals("tenant")) {
          GenericDatumReader.skip(field.schema(), in);
        } else if (in.readIndex() > 0) {
          tenants.add(new String(bytes.readNBytes(in.readInt()), UTF_8));
        }
      }
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
    return bytes.available() == 0
        ? Optional.of(new LetterClues(tenants, requestId))
        : Optional.empty();
  }

  /** Avro writes twice a text's length before it, seven bits to a byte. */
  private static Set<String> avroTexts(byte[] payload, Set<Integer> lengths) {
    Set<String> texts = new HashSet<>();
    for (int at = 0; at + 1 < payload.length; at++) {
      boolean wide = payload[at] < 0;
      int doubled = wide ? (payload[at] & 0x7f) | (payload[at + 1] << 7) : payload[at];
      int from = at + (wide ? 2 : 1);
      if (doubled % 2 == 0
          && lengths.contains(doubled / 2)
          && from + doubled / 2 <= payload.length) {
        texts.add(new String(payload, from, doubled / 2, UTF_8));
      }
    }
    return texts;
  }

  private static Schema eventSchema() {
    try (InputStream file =
        WireFormat.class.getResourceAsStream("/dev/tachline/schemas/wire/event.avsc")) {
      return new Schema.Parser().parse(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
