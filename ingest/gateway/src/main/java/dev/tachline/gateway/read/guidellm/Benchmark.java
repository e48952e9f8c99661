package dev.tachline.gateway.read.guidellm;

import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.core.event.Event;
import dev.tachline.gateway.read.imported.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a report says of one benchmark, such as a stage of a sweep, apart from its requests. */
final class Benchmark {
  static final String LABEL = "benchmark";

  private static final Fields.Selection SELECTION =
      Fields.Selection.of(
          List.of(
              "start_time",
              "end_time",
              "config.run_id",
              "run_id",
              "config.strategy.type_",
              "args.strategy.type_",
              "config.backend.model",
              "worker.backend_model",
              "metrics.request_totals.total",
              "request_totals.total"));

  private final Fields fields = new Fields(SELECTION);
  private final int index;
  private long listed;
  private long outside;

  Benchmark(int index) {
    this.index = index;
  }

  void member(String key, JsonParser parser) throws IOException {
    fields.member(key, parser);
  }

  void countListed() {
    listed++;
  }

  @Nullable String model() {
    return fields.text(fields.firstOf("config.backend.model", "worker.backend_model"));
  }

  Map<String, String> labels() {
    Map<String, String> labels = new HashMap<>(Map.of(LABEL, Integer.toString(index)));
    label(labels, "run", "config.run_id", "run_id");
    label(labels, "strategy", "config.strategy.type_", "args.strategy.type_");
    return labels;
  }

  /** False, and counted, for a request that lies wholly in the warm-up or the cool-down. */
  boolean admits(Event.Request request) {
    Long start = fields.micros("start_time", GuidellmRequest.SECOND_MICROS);
    Long end = fields.micros("end_time", GuidellmRequest.SECOND_MICROS);
    Long e2e = request.e2eMicros();
    boolean early = start != null && e2e != null && request.timeMicros() + e2e < start;
    boolean late = end != null && request.timeMicros() > end;
    outside += early || late ? 1 : 0;
    return !early && !late;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (outside > 0) {
      notes.add(
          "Requests outside the measured time of benchmark %s were left out: %s."
              .formatted(index, outside));
    }
    String total =
        fields.text(fields.firstOf("metrics.request_totals.total", "request_totals.total"));
    if (total != null && total.matches("\\d{1,18}") && Long.parseLong(total) > listed) {
      notes.add(
          "Benchmark %s made %s requests, but the report lists only %s, so GuideLLM's figures cover more."
              .formatted(index, total, listed));
    }
    return notes;
  }

  private void label(Map<String, String> labels, String name, String... paths) {
    String value = fields.name(fields.firstOf(paths));
    if (value != null) {
      labels.put(name, value);
    }
  }
}
