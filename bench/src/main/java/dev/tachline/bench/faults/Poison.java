package dev.tachline.bench.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Input that must be rejected. Each carries a mark by which it is found again on the topic. */
final class Poison {
  static final Pattern MARK = Pattern.compile("poison-[0-9]+");

  private static final String HEAD = "{\"request_id\":\"@\",\"time\":1780000000,";
  private static final List<String> LINES =
      List.of(
          "@ is not JSON",
          HEAD + "\"type\":\"start\"}",
          HEAD + "\"type\":\"finish\"}",
          HEAD + "\"type\":\"tokens\",\"index\":0,\"gaps_us\":[20000,-1]}",
          HEAD + "\"type\":\"tokens\",\"index\":0,\"gaps_us\":[20000],\"counts\":[1]}",
          HEAD + "\"type\":\"end\",\"chunks\":1,\"input_tokens\":5,\"cached_input_tokens\":6}");

  /** As Latin-1: cut off, too deep, over a dead letter's size, an unknown schema, and bad Avro. */
  private static final List<String> VALUES =
      List.of(
          HEAD + "\"type\":\"sta",
          HEAD + "\"labels\":" + "[".repeat(50_000),
          "x".repeat(600_000),
          "\0\0\u000f\u00ff\u00ff@",
          "\0\0\0\0\1\u00ff\u00ff\u00ff\u00ff\u000f@");

  private Poison() {}

  /** A line of text, which can be posted. */
  static Piece line(String mark, Random random) {
    return piece(mark, LINES.get(random.nextInt(LINES.size())));
  }

  /** What only a Kafka producer can send. */
  static Piece value(String mark, Random random) {
    int choice = random.nextInt(VALUES.size() + 1);
    return choice == VALUES.size() ? new Piece(mark, null, null) : piece(mark, VALUES.get(choice));
  }

  static Piece fromTheFuture(String mark) {
    return piece(
        mark,
        "{\"type\":\"start\",\"request_id\":\"@\",\"time\":\"2099-01-01T00:00:00Z\",\"model\":\"large\"}");
  }

  private static Piece piece(String mark, String text) {
    return new Piece(mark, null, text.replace("@", mark).getBytes(ISO_8859_1));
  }
}
