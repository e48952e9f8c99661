package dev.tachline.gateway.simulate;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** The rows of Mooncake's traces, whose hashes name the blocks that prompts share. */
final class MooncakeRows implements Trace.Format {
  private static final JsonFactory JSON = new JsonFactory();
  private static final int MAX_HASH_DIGITS = 100;
  private static final String ONE_A_LINE =
      "This line is not one JSON object. A trace has one request a line.";

  @Override
  public Trace.Row parse(String line) {
    Map<String, String> fields = new HashMap<>();
    LongStream.Builder hashes = LongStream.builder();
    try (JsonParser parser = JSON.createParser(line)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException(ONE_A_LINE);
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("hash_ids")) {
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            hashes.add(hash(parser));
          }
        } else {
          fields.put(name, parser.getText());
          parser.skipChildren();
        }
      }
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException(ONE_A_LINE);
      }
    } catch (IOException e) {
      throw new IllegalArgumentException(ONE_A_LINE, e);
    }
    long timeMicros = micros(field(fields, "timestamp"));
    int input = Trace.tokens("input_length", field(fields, "input_length"));
    int output = Trace.tokens("output_length", field(fields, "output_length"));
    return new Trace.Row(timeMicros, new Prompt(input, output, hashes.build().toArray(), input));
  }

  private static long hash(JsonParser parser) throws IOException {
    try {
      BigDecimal hash =
          parser.getTextLength() > MAX_HASH_DIGITS ? null : new BigDecimal(parser.getText());
      // Writing out a number such as 1e999999999 would take hours.
      return hash == null || Math.abs((long) hash.scale()) > MAX_HASH_DIGITS
          ? parser.getText().hashCode()
          : hash.longValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          Trace.quoted("hash_ids", parser.getText()) + " is not a number.", e);
    }
  }

  private static String field(Map<String, String> fields, String name) {
    String value = fields.get(name);
    if (value == null) {
      throw new IllegalArgumentException(
          name + " is missing. Each line needs timestamp, input_length and output_length.");
    }
    return value;
  }

  private static long micros(String millis) {
    if (!millis.matches("\\d{1,15}(\\.\\d+)?")) {
      throw new IllegalArgumentException(
          Trace.quoted("timestamp", millis) + " is not a number of milliseconds.");
    }
    return Math.round(Double.parseDouble(millis) * 1000);
  }
}
