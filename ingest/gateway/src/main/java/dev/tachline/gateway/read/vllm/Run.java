package dev.tachline.gateway.read.vllm;

import static java.util.stream.Collectors.joining;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.gateway.read.imported.Fields;
import dev.tachline.gateway.read.imported.Retelling;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One result, and what it means for each of its requests. Times in the file are seconds. */
final class Run {
  private static final Set<String> KEPT_KEYS =
      Set.of(
          "date",
          "model_id",
          "backend",
          "label",
          "request_rate",
          "max_concurrency",
          "duration",
          "completed",
          "tag",
          "dataset_name",
          "mean_tpot_ms",
          "mean_itl_ms",
          "mean_e2e_latency_ms");

  private static final String SERVED_NAME = "served_model_name";
  private static final String MODEL_PATH = "model_path";

  /** The rest of SGLang's server_info is the server's settings, its API key among them. */
  private static final Fields.Selection SERVER_INFO =
      Fields.Selection.of(List.of(SERVED_NAME, MODEL_PATH));

  final Tool tool;
  final RunArrays arrays;
  private final Map<String, String> values;
  private final BitSet unstatedFailures = new BitSet();
  private boolean unstreamed;

  private Run(Tool tool, RunArrays arrays, Map<String, String> values) {
    this.tool = tool;
    this.arrays = arrays;
    this.values = values;
  }

  static Run read(Tool tool, JsonParser parser, GapSpool gaps) throws IOException {
    var run = new Run(tool, new RunArrays(gaps), new HashMap<>());
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_ARRAY) {
        run.arrays.read(key, parser);
      } else if (token == JsonToken.START_OBJECT && key.equals("server_info")) {
        Fields server = Fields.read(parser, SERVER_INFO);
        String model = server.text(server.firstOf(SERVED_NAME, MODEL_PATH));
        if (model != null) {
          run.values.putIfAbsent("model_id", model);
        }
      } else if (token.isScalarValue()
          && token != JsonToken.VALUE_NULL
          && KEPT_KEYS.contains(key)) {
        run.values.put(key, Fields.wholeCharacters(parser.getText()));
      } else {
        parser.skipChildren();
      }
    }
    run.checkLengths();
    run.findUnstatedFailures();
    run.unstreamed = tool == Tool.SGLANG && run.hasAnswersButNoGaps();
    return run;
  }

  static long micros(double seconds) {
    return Math.round(seconds * 1e6);
  }

  int requests() {
    return arrays.ttfts.size();
  }

  @Nullable String text(String key) {
    String text = values.get(key);
    return text == null || text.isBlank() ? null : text;
  }

  /** NaN if the file does not give it. */
  double number(String key) {
    return RunArrays.number(values.get(key));
  }

  /** The same for any copy of the run, however it is named, packed or laid out. */
  String id() {
    HashStream64 hash = Hashing.xxh3_64().hashStream();
    hash.putString(values.getOrDefault("date", "")).putString(values.getOrDefault("model_id", ""));
    hash.putDouble(number("duration")).putLong(arrays.gapHash());
    List<Column> columns =
        List.of(
            arrays.inputLens,
            arrays.outputLens,
            arrays.ttfts,
            arrays.latencies,
            arrays.startTimes,
            arrays.gapCounts);
    for (int request = 0; request < requests(); request++) {
      for (Column column : columns) {
        hash.putDouble(column.get(request));
      }
      Failure failure = failure(request);
      hash.putString(failure == null ? "" : failure.errorType());
    }
    return HexFormat.of().toHexDigits(hash.getAsLong());
  }

  boolean isSound(int request) {
    return !arrays.faults.containsKey(request);
  }

  @Nullable Failure failure(int request) {
    if (unstatedFailures.get(request)) {
      return Failure.UNSTATED;
    }
    return request < arrays.failures.size() ? arrays.failures.get(request) : null;
  }

  int unstatedFailures() {
    return unstatedFailures.cardinality();
  }

  /** The tool writes 0 where no token came. */
  @Nullable Long ttftMicros(int request) {
    double ttft = arrays.ttfts.get(request);
    return ttft > 0 && !unstreamed ? micros(ttft) : null;
  }

  /**
   * Without {@code latencies}, a success ends at its last chunk, and a failure at no known time.
   */
  @Nullable Long e2eMicros(int request) {
    if (unstreamed && arrays.ttfts.get(request) > 0) {
      return micros(arrays.ttfts.get(request));
    }
    if (ttftMicros(request) == null) {
      return null;
    }
    long lastChunk = lastChunkMicros(request);
    if (arrays.latencies.get(request) > 0) {
      return Retelling.finishMicros(micros(arrays.latencies.get(request)), lastChunk);
    }
    return failure(request) == null ? lastChunk : null;
  }

  /** From the arrival to the last thing that is known of the request. */
  long knownMicros(int request) {
    Long e2e = e2eMicros(request);
    return e2e != null ? e2e : ttftMicros(request) == null ? 0 : lastChunkMicros(request);
  }

  /** False where the tool saved the waits of only some requests, which cannot be matched up. */
  boolean hasQueueTimes() {
    return arrays.queueTimes.size() == requests();
  }

  /** With streaming off, SGLang saves each whole latency as the TTFT. */
  boolean isUnstreamed() {
    return unstreamed;
  }

  private boolean hasAnswersButNoGaps() {
    return IntStream.range(0, requests()).noneMatch(i -> arrays.gapCounts.get(i) > 0)
        && IntStream.range(0, requests()).anyMatch(i -> arrays.outputLens.get(i) > 1);
  }

  private long lastChunkMicros(int request) {
    return micros(arrays.ttfts.get(request) + arrays.gapSums.get(request));
  }

  private void checkLengths() {
    Map<String, Integer> lengths = arrays.lengths;
    List<String> missing =
        List.of("ttfts", "itls").stream().filter(key -> !lengths.containsKey(key)).toList();
    if (!missing.isEmpty()) {
      throw new InvalidEventException(
          "This "
              + tool.title
              + " result has no per-request timings (no "
              + String.join(" or ", missing)
              + "). "
              + tool.advice);
    }
    int requests = requests();
    String unequal =
        lengths.entrySet().stream()
            .filter(array -> array.getValue() != requests && !array.getKey().equals("queue_times"))
            .filter(array -> array.getValue() != 0 || array.getKey().equals("itls"))
            .map(array -> array.getKey() + " has " + array.getValue())
            .collect(joining(", "));
    if (!unequal.isEmpty()) {
      throw new InvalidEventException(
          "The arrays of this %s result differ in length: ttfts has %s entries, but %s."
                  .formatted(tool.title, requests, unequal)
              + " They cannot be matched up, so none of the run was counted.");
    }
    if (requests == 0) {
      throw new InvalidEventException(
          "This " + tool.title + " result holds no requests: its arrays are empty.");
    }
  }

  /** An HTTP error with no reason phrase leaves no error text. Only the total gives it away. */
  private void findUnstatedFailures() {
    double excess = -number("completed");
    for (int request = 0; request < requests(); request++) {
      excess += failure(request) == null ? 1 : 0;
    }
    for (int request = 0; request < requests() && excess >= 1; request++) {
      boolean empty = ttftMicros(request) == null && !(arrays.outputLens.get(request) > 0);
      if (empty && failure(request) == null) {
        unstatedFailures.set(request);
        excess--;
      }
    }
  }
}
