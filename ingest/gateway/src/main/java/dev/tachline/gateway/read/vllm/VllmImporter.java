package dev.tachline.gateway.read.vllm;

import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Importer;
import dev.tachline.gateway.read.ReadOptions;
import java.io.IOException;
import java.util.Set;

/** One run of {@code vllm bench serve} or the older {@code benchmark_serving.py}. */
public final class VllmImporter implements Importer {
  /** Any one of these marks a result. */
  private static final Set<String> TELLING_KEYS =
      Set.of(
          "ttfts",
          "itls",
          "input_lens",
          "output_lens",
          "generated_texts",
          "start_times",
          "queue_times",
          "tokenizer_id",
          "num_prompts",
          "mean_ttft_ms",
          "mean_itl_ms");

  /** Other files have these too, so it takes several. */
  private static final Set<String> COMMON_KEYS =
      Set.of(
          "date",
          "backend",
          "model_id",
          "request_rate",
          "duration",
          "completed",
          "errors",
          "latencies",
          "request_throughput",
          "total_input_tokens");

  private static final int ENOUGH_COMMON_KEYS = 4;

  @Override
  public String name() {
    return "vLLM result";
  }

  @Override
  public boolean recognises(Set<String> keys, boolean whole) {
    return keys.stream().anyMatch(TELLING_KEYS::contains)
        || keys.stream().filter(COMMON_KEYS::contains).count() >= ENOUGH_COMMON_KEYS
        // Tracebacks alone can fill all that is looked at.
        || (!whole && keys.contains("errors") && !keys.contains("type"));
  }

  @Override
  public void read(JsonParser parser, long line, ReadOptions options, EventSink sink)
      throws IOException {
    readRun(Tool.VLLM, parser, line, options, sink);
  }

  static void readRun(Tool tool, JsonParser parser, long line, ReadOptions options, EventSink sink)
      throws IOException {
    try (GapSpool gaps = new GapSpool()) {
      Run run = Run.read(tool, parser, gaps);
      var timetable = new Timetable(run, options);
      new RunEvents(run, timetable, options, line, sink).emit(gaps);
      timetable.notes().forEach(sink::note);
      Departures.of(run, options).forEach(sink::note);
    }
  }
}
