package dev.tachline.gateway.read.guidellm;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.Rejection;
import dev.tachline.gateway.read.imported.Fields;
import dev.tachline.gateway.read.imported.HeldRun;
import dev.tachline.gateway.read.imported.Retelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a report. Its requests wait, because what describes them can come after them. */
final class Report {
  private static final int MAX_BENCHMARKS = 10_000;
  private static final int MAX_BAD_REQUESTS = 100_000;
  private static final Set<String> LISTS = Set.of("successful", "errored", "incomplete");
  private static final Fields.Selection SELECTION = Fields.Selection.of(List.of("args.model"));

  private final Fields fields = new Fields(SELECTION);
  private final List<Benchmark> benchmarks = new ArrayList<>();
  private final List<Rejection> rejections = new ArrayList<>();
  private final HeldRun held;
  private final long firstLine;
  private boolean modelUnknown;

  Report(HeldRun held, long firstLine) {
    this.held = held;
    this.firstLine = firstLine;
  }

  void read(JsonParser parser) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (!key.equals("benchmarks")) {
        fields.member(key, parser);
      } else if (opens(parser, JsonToken.START_ARRAY)) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          benchmark(parser);
        }
      }
    }
    if (held.size() == 0 && rejections.isEmpty()) {
      throw new InvalidEventException(
          "This GuideLLM report lists no requests. Use the benchmarks.json of a run that kept"
              + " them, with no --sample-requests 0.");
    }
  }

  void tell(ReadOptions options, EventSink sink) throws IOException {
    for (Rejection rejection : rejections) {
      sink.rejected(rejection);
    }
    held.release(options, sink, request -> complete(request, options));
    benchmarks.forEach(benchmark -> benchmark.notes().forEach(sink::note));
    sink.note(
        "GuideLLM saves no gaps, so there is no ITL here. What it calls ITL is close to TPOT here;"
            + " its own TPOT includes the first token, and its percentiles do not interpolate.");
    if (modelUnknown) {
      sink.note("The report names no model, so it is unknown. --model names it.");
    }
  }

  private Event.@Nullable Request complete(Event.Request request, ReadOptions options) {
    String index = requireNonNull(request.attribution().labels().get(Benchmark.LABEL));
    Benchmark benchmark = benchmarks.get(Integer.parseInt(index));
    if (!benchmark.admits(request)) {
      return null;
    }
    String model = request.attribution().model();
    if (Retelling.UNKNOWN_MODEL.equals(model)) {
      model = benchmark.model() != null ? benchmark.model() : fields.text("args.model");
    }
    modelUnknown |= model == null && options.model() == null;
    Attribution attribution = Retelling.attribution(options, model, benchmark.labels());
    return Retelling.recast(request, request.requestId(), request.timeMicros(), attribution);
  }

  private void benchmark(JsonParser parser) throws IOException {
    requireRoom(benchmarks.size(), MAX_BENCHMARKS, "benchmarks");
    int index = benchmarks.size();
    var benchmark = new Benchmark(index);
    benchmarks.add(benchmark);
    if (!isObject(parser, "benchmarks[" + index + "]")) {
      return;
    }
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (!key.equals("requests")) {
        benchmark.member(key, parser);
      } else if (opens(parser, JsonToken.START_OBJECT)) {
        for (String list = parser.nextFieldName(); list != null; list = parser.nextFieldName()) {
          if (parser.nextToken() == JsonToken.START_ARRAY && LISTS.contains(list)) {
            requests(parser, index, list);
          }
          parser.skipChildren();
        }
      }
    }
  }

  private void requests(JsonParser parser, int index, String list) throws IOException {
    Map<String, String> labels = Map.of(Benchmark.LABEL, Integer.toString(index));
    for (long at = 0; parser.nextToken() != JsonToken.END_ARRAY; at++) {
      benchmarks.get(index).countListed();
      String place = "benchmarks[" + index + "].requests." + list + "[" + at + "]";
      long line = line(parser);
      if (isObject(parser, place)) {
        try {
          held.add(GuidellmRequest.read(parser, list, labels), line);
        } catch (InvalidEventException e) {
          reject(line, place + ": " + e.reason());
        }
      }
    }
  }

  private boolean isObject(JsonParser parser, String place) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      return true;
    }
    reject(line(parser), place + " is not an object.");
    parser.skipChildren();
    return false;
  }

  private void reject(long line, String reason) {
    requireRoom(rejections.size(), MAX_BAD_REQUESTS, "bad requests");
    rejections.add(new Rejection(line, Fault.INVALID, reason, new byte[0], 0));
  }

  private long line(JsonParser parser) {
    return firstLine + parser.currentTokenLocation().getLineNr() - 1;
  }

  /** Steps into the next value if it is of this kind, and over it if not. */
  private static boolean opens(JsonParser parser, JsonToken opening) throws IOException {
    if (parser.nextToken() == opening) {
      return true;
    }
    parser.skipChildren();
    return false;
  }

  private static void requireRoom(int count, int limit, String what) {
    if (count >= limit) {
      throw new InvalidEventException(
          Fault.TOO_LARGE, "The GuideLLM report has over " + limit + " " + what + ", the limit.");
    }
  }
}
