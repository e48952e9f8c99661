package dev.tachline.gateway.read.vllm;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result's parallel arrays. A bad entry is a fault of its own request only. */
final class RunArrays {
  private static final double MAX_SECONDS = Limits.MAX_DURATION_MICROS / 1e6;
  private static final double MAX_CLOCK_SECONDS = Limits.MAX_TIME_MICROS / 1e6;
  private static final int SHOWN_CHARACTERS = 20;
  private static final int MAX_BAD_REQUESTS = 100_000;

  final Column inputLens = new Column();
  final Column outputLens = new Column();
  final Column ttfts = new Column();
  final Column latencies = new Column();
  final Column startTimes = new Column();
  final Column queueTimes = new Column();
  final Column gapCounts = new Column();
  final Column gapSums = new Column();

  /** Null for a request with no error text. */
  final List<@Nullable Failure> failures = new ArrayList<>();

  /** The length of each array that was present. */
  final Map<String, Integer> lengths = new LinkedHashMap<>();

  /** The first bad entry of each request that has one. */
  final Map<Integer, String> faults = new HashMap<>();

  private final GapSpool gaps;
  private long gapHash;

  RunArrays(GapSpool gaps) {
    this.gaps = gaps;
  }

  /** Changes with any gap, and with their order. */
  long gapHash() {
    return gapHash;
  }

  /** Reads the array that the parser is on. Any other, such as the texts, is skipped unread. */
  void read(String key, JsonParser parser) throws IOException {
    if (lengths.containsKey(key)) {
      throw new InvalidEventException("The result has " + key + " twice.");
    }
    switch (key) {
      case "input_lens" -> numbers(key, parser, inputLens, Limits.MAX_TOKENS, true);
      case "output_lens" -> numbers(key, parser, outputLens, Limits.MAX_TOKENS, true);
      case "ttfts" -> numbers(key, parser, ttfts, MAX_SECONDS, false);
      case "latencies" -> numbers(key, parser, latencies, MAX_SECONDS, false);
      case "queue_times" -> numbers(key, parser, queueTimes, MAX_SECONDS, false);
      case "start_times" -> numbers(key, parser, startTimes, MAX_CLOCK_SECONDS, false);
      case "itls" -> gapLists(parser);
      case "errors" -> errors(parser);
      default -> parser.skipChildren();
    }
  }

  private void numbers(String key, JsonParser parser, Column column, double max, boolean whole)
      throws IOException {
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      double value = number(parser);
      boolean absent =
          parser.currentToken() == JsonToken.VALUE_NULL || (parser.isNaN() && Double.isNaN(value));
      if (!absent && !(value >= 0 && value <= max && (!whole || value == Math.rint(value)))) {
        String entry = key + "[" + column.size() + "]";
        fault(column.size(), entry, parser, whole ? "a count of tokens" : "a time in seconds");
        value = Double.NaN;
      }
      column.add(value);
    }
    lengths.put(key, column.size());
  }

  private void gapLists(JsonParser parser) throws IOException {
    for (int request = 0; parser.nextToken() != JsonToken.END_ARRAY; request++) {
      if (parser.currentToken() == JsonToken.START_ARRAY) {
        gapList(request, parser);
      } else {
        fault(request, "itls[" + request + "]", parser, "a list of gaps");
        gapCounts.add(0);
        gapSums.add(0);
      }
    }
    lengths.put("itls", gapCounts.size());
  }

  private void gapList(int request, JsonParser parser) throws IOException {
    int count = 0;
    double sum = 0;
    for (long at = 0; parser.nextToken() != JsonToken.END_ARRAY; at++) {
      double gap = number(parser);
      if (!(gap >= 0 && sum + gap <= MAX_SECONDS)) {
        fault(request, "itls[" + request + "][" + at + "]", parser, "a time in seconds");
      } else if (count == Limits.MAX_CHUNKS - 1) {
        faults.computeIfAbsent(
            request,
            key -> "itls[" + key + "] passes the limit of " + Limits.MAX_CHUNKS + " chunks.");
      } else {
        gaps.add(gap);
        gapHash = Long.rotateLeft(gapHash, 5) * 31 + Double.doubleToLongBits(gap);
        sum += gap;
        count++;
      }
    }
    gapCounts.add(count);
    gapSums.add(sum);
  }

  private void errors(JsonParser parser) throws IOException {
    Map<Failure, Failure> shared = new HashMap<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      Column.requireRoom(failures.size());
      boolean none = parser.currentToken() == JsonToken.VALUE_NULL || parser.getTextLength() == 0;
      failures.add(none ? null : shared.computeIfAbsent(failure(parser.getText()), same -> same));
      parser.skipChildren();
    }
    lengths.put("errors", failures.size());
  }

  /** SGLang puts the reply's body after the reason phrase and a colon. */
  private static Failure failure(String error) {
    Failure byPhrase = Failure.of(error.substring(0, Math.max(0, error.indexOf(':'))));
    return byPhrase.httpStatus() != null ? byPhrase : Failure.of(error);
  }

  private void fault(int request, String entry, JsonParser parser, String wanted)
      throws IOException {
    String text = parser.getText();
    String shown =
        parser.currentToken().isStructStart() || text.length() > SHOWN_CHARACTERS
            ? text.substring(0, Math.min(text.length(), SHOWN_CHARACTERS)) + "..."
            : text;
    faults.putIfAbsent(request, entry + " (" + shown + ") is not " + wanted + ".");
    if (faults.size() > MAX_BAD_REQUESTS) {
      throw new InvalidEventException(
          Fault.TOO_LARGE, "The result has over " + MAX_BAD_REQUESTS + " bad requests, the limit.");
    }
    parser.skipChildren();
  }

  /** The value that the parser is on, bare or in quotes; NaN if it is not a number. */
  private static double number(JsonParser parser) throws IOException {
    return parser.currentToken().isNumeric() ? parser.getDoubleValue() : number(parser.getText());
  }

  static double number(@Nullable String text) {
    try {
      return text == null ? Double.NaN : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
