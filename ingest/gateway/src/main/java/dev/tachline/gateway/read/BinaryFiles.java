package dev.tachline.gateway.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Map;

/** Refuses a binary file in one message, where reading it would reject line after line. */
final class BinaryFiles {
  private static final int SAMPLE_BYTES = 64;
  private static final int SEARCH_BYTES = 1024 * 1024;
  private static final String UNPACK =
      " Unpack it first, or pipe it in: only gzip is read directly.";

  private static final Map<String, String> SIGNATURES =
      Map.of(
          "PK\003\004", "It is a zip archive." + UNPACK,
          "(\265/\375", "It is compressed with zstd." + UNPACK,
          "\3757zXZ", "It is compressed with xz." + UNPACK,
          "BZh9", "It is compressed with bzip2." + UNPACK,
          "PAR1", "It is a Parquet file. Export its rows as JSON Lines.",
          "Obj\001", "It is an Avro container file. Export its records as JSON Lines.");

  private BinaryFiles() {}

  static void refuse(DecodedInput input) throws IOException {
    String sample = new String(input.peek(SAMPLE_BYTES), ISO_8859_1);
    for (Map.Entry<String, String> signature : SIGNATURES.entrySet()) {
      if (sample.startsWith(signature.getKey())) {
        throw new UnreadableInputException(signature.getValue());
      }
    }
    if (sample.chars().noneMatch(BinaryFiles::isBinary)) {
      return;
    }
    // A damaged first line must not cost the events after it.
    String opening = new String(input.peek(SEARCH_BYTES), ISO_8859_1);
    if (opening.startsWith("ustar", 257)) {
      throw new UnreadableInputException("It is a tar archive." + UNPACK);
    }
    if (!opening.contains("\"request_id\"") && !opening.contains("\"ttfts\"")) {
      throw new UnreadableInputException(
          "It is binary data. Expected Tachline events, a benchmark result or OTLP traces, as JSON.");
    }
  }

  private static boolean isBinary(int value) {
    return value < ' ' && !Character.isWhitespace(value);
  }
}
