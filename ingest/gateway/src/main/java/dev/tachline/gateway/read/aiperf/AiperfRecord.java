package dev.tachline.gateway.read.aiperf;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.gateway.read.imported.Fields;
import dev.tachline.gateway.read.imported.Retelling;
import dev.tachline.gateway.read.imported.Verdict;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request, in the layout of October 2025 or the later one. */
final class AiperfRecord {
  private static final double NANOSECOND_MICROS = 1e-3;

  private static final List<String> METRICS =
      List.of(
          "time_to_first_token",
          "ttft",
          "time_to_first_output_token",
          "request_latency",
          "inter_chunk_latency",
          "input_sequence_length",
          "error_isl",
          "output_sequence_length",
          "output_token_count",
          "reasoning_token_count");

  private static final List<String> OTHER_PATHS =
      List.of(
          "metadata.x_request_id",
          "metadata.x_correlation_id",
          "metadata.session_num",
          "metadata.worker_id",
          "metadata.request_start_ns",
          "metadata.timestamp_ns",
          "metadata.request_end_ns",
          "metadata.benchmark_phase",
          "metadata.credit_phase",
          "metadata.was_cancelled",
          "error",
          "error.code",
          "error.type");

  private static final Fields.Selection SELECTION =
      Fields.Selection.of(
          Stream.concat(
                  OTHER_PATHS.stream(),
                  METRICS.stream().flatMap(metric -> Stream.of(value(metric), unit(metric))))
              .toList());

  private final Fields fields;

  AiperfRecord(JsonParser parser) throws IOException {
    fields = Fields.read(parser, SELECTION);
  }

  boolean isWarmUp() {
    return "warmup"
        .equals(fields.text(fields.firstOf("metadata.benchmark_phase", "metadata.credit_phase")));
  }

  // On JDK 17, NullAway cannot see that an array parameter in another module is nullable.
  @SuppressWarnings("NullAway")
  Event.Request request(Attribution attribution) {
    String start = fields.firstOf("metadata.request_start_ns", "metadata.timestamp_ns");
    Long arrival = fields.micros(start, NANOSECOND_MICROS);
    if (arrival == null) {
      throw new InvalidEventException(start + " is missing from this AIPerf record.");
    }
    Long ttft = micros(fields.text(value("ttft")) == null ? "time_to_first_token" : "ttft");
    Verdict verdict = verdict();
    Long e2e = e2eMicros(arrival, verdict);
    if (ttft != null && ttft == 0) {
      ttft = null;
      e2e = null;
    }
    long[] gaps = gapsMicros();
    if (ttft != null && e2e != null) {
      e2e = Retelling.finishMicros(e2e, ttft + Arrays.stream(gaps).sum());
    }
    return new Event.Request(
        id(arrival),
        arrival,
        ttft,
        e2e,
        gaps.length == 0 ? null : gaps,
        null,
        attribution,
        verdict.outcome(tokens(), ttft == null ? null : answerIndex(ttft, gaps)));
  }

  private String id(long arrivalMicros) {
    String own = fields.name("metadata.x_request_id");
    if (own != null) {
      return "aiperf-" + own;
    }
    HashStream64 hash = Hashing.xxh3_64().hashStream().putLong(arrivalMicros);
    OTHER_PATHS.forEach(path -> hash.putString(String.valueOf(fields.text(path))));
    hash.putString(String.valueOf(micros("request_latency")));
    return "aiperf-" + HexFormat.of().toHexDigits(hash.getAsLong());
  }

  private Verdict verdict() {
    String type = fields.text("error.type");
    if ("true".equals(fields.text("metadata.was_cancelled"))
        || "RequestCancellationError".equals(type)) {
      return Verdict.CANCELLED;
    }
    return fields.text("error") == null
        ? Verdict.OK
        : Verdict.failure(fields.text("error.code"), type);
  }

  /** A failure has no latency among its metrics, but the later layout says when it ended. */
  private @Nullable Long e2eMicros(long arrivalMicros, Verdict verdict) {
    Long latency = micros("request_latency");
    if (verdict.equals(Verdict.OK)) {
      return latency;
    }
    Long end = fields.micros("metadata.request_end_ns", NANOSECOND_MICROS);
    return end != null && end > arrivalMicros ? Long.valueOf(end - arrivalMicros) : latency;
  }

  /** Rounds each chunk's time, not each gap, so that a long answer gathers no drift. */
  private long[] gapsMicros() {
    double[] gaps = fields.durations(value("inter_chunk_latency"));
    double unitMicros = unitMicros("inter_chunk_latency");
    long[] micros = new long[gaps.length];
    double sum = 0;
    for (int i = 0; i < gaps.length; i++) {
      long previous = Math.round(sum);
      sum += gaps[i] * unitMicros;
      micros[i] = Math.round(sum) - previous;
    }
    return micros;
  }

  /** The chunk that came when the answer began, to within the rounding of three times. */
  private @Nullable Integer answerIndex(long ttftMicros, long[] gapsMicros) {
    Long answer = micros("time_to_first_output_token");
    long time = ttftMicros;
    for (int chunk = 0; answer != null && chunk <= gapsMicros.length; chunk++) {
      if (Math.abs(time - answer) <= 1) {
        return chunk;
      }
      time += chunk < gapsMicros.length ? gapsMicros[chunk] : 0;
    }
    return null;
  }

  private StatedTokens tokens() {
    Long input = fields.count(fields.firstOf(value("input_sequence_length"), value("error_isl")));
    Long output = fields.count(value("output_sequence_length"));
    Long answer = fields.count(value("output_token_count"));
    Long reasoning = fields.count(value("reasoning_token_count"));
    if (output == null && (answer != null || reasoning != null)) {
      output = (answer == null ? 0 : answer) + (reasoning == null ? 0 : reasoning);
    }
    return new StatedTokens(input, null, null, output, reasoning, null);
  }

  private @Nullable Long micros(String metric) {
    return fields.micros(value(metric), unitMicros(metric));
  }

  private double unitMicros(String metric) {
    String unit = fields.text(unit(metric));
    return switch (unit == null ? "ms" : unit) {
      case "ns" -> NANOSECOND_MICROS;
      case "us" -> 1;
      case "ms" -> 1e3;
      case "s", "sec" -> 1e6;
      default -> throw fields.fault(unit(metric), "ns, us, ms or sec");
    };
  }

  private static String value(String metric) {
    return "metrics." + metric + ".value";
  }

  private static String unit(String metric) {
    return "metrics." + metric + ".unit";
  }
}
