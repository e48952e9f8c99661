package dev.tachline.gateway.read.llmperf;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Importer;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.imported.CompanionFile;
import dev.tachline.gateway.read.imported.Fields;
import dev.tachline.gateway.read.imported.HeldRun;
import dev.tachline.gateway.read.imported.Retelling;
import dev.tachline.gateway.read.imported.Verdict;
import java.io.IOException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of llmperf's individual responses. They have no id and no time, and two failures can be
 * alike in every field, so a request is named by its whole run and its place in it.
 */
public final class LlmperfImporter implements Importer {
  private static final String TTFT = "ttft_s";
  private static final String E2E = "end_to_end_latency_s";
  private static final String INPUT = "number_input_tokens";
  private static final String OUTPUT = "number_output_tokens";
  private static final String CODE = "error_code";
  private static final String MESSAGE = "error_msg";
  private static final Fields.Selection SELECTION =
      Fields.Selection.of(List.of(TTFT, E2E, INPUT, OUTPUT, CODE, MESSAGE));
  private static final Set<String> TELLING_KEYS =
      Set.of(TTFT, E2E, INPUT, OUTPUT, "inter_token_latency_s", "GEN_TEXT");

  private final HashStream64 hash = Hashing.xxh3_64().hashStream();
  private @Nullable HeldRun held;

  public static Importer summary() {
    return new CompanionFile(
        "llmperf summary",
        "the file whose name ends in individual_responses.json",
        keys ->
            keys.contains("results_num_requests_started") || keys.contains("results_ttft_s_mean"));
  }

  @Override
  public String name() {
    return "llmperf response";
  }

  @Override
  public boolean recognises(Set<String> keys, boolean whole) {
    return !keys.contains("type")
        && (keys.stream().anyMatch(TELLING_KEYS::contains)
            || (keys.contains(CODE) && keys.contains(MESSAGE)));
  }

  @Override
  @SuppressWarnings("NullAway") // On JDK 17 it misses nullable array parameters in other modules.
  public void read(JsonParser parser, long line, ReadOptions options, EventSink sink)
      throws IOException {
    Fields row = Fields.read(parser, SELECTION);
    Long ttft = row.micros(TTFT, 1e6);
    Long e2e = row.micros(E2E, 1e6);
    String code = row.text(CODE);
    if (code == null && ttft == null && e2e == null) {
      throw new InvalidEventException(
          "%s, %s and %s are all missing from this llmperf response.".formatted(TTFT, E2E, CODE));
    }
    // The tool writes 0 for what it did not measure.
    boolean noToken = ttft != null && ttft == 0;
    Verdict verdict = code == null ? Verdict.OK : Verdict.failure(code, row.text(MESSAGE));
    var tokens = StatedTokens.of(row.count(INPUT), row.count(OUTPUT));
    HeldRun run = held == null ? new HeldRun() : held;
    held = run;
    run.add(
        new Event.Request(
            Long.toString(run.size()),
            run.endMicros(),
            noToken ? null : ttft,
            noToken || (e2e != null && e2e == 0) ? null : e2e,
            null,
            null,
            Attribution.of(Retelling.UNKNOWN_MODEL, null),
            verdict.outcome(tokens, null)),
        line);
    hash.putString(ttft + " " + e2e + " " + tokens.input() + " " + tokens.output());
    hash.putString(String.valueOf(verdict.errorType()));
  }

  @Override
  public void endRun(ReadOptions options, EventSink sink) throws IOException {
    if (held == null) {
      return;
    }
    String runId = HexFormat.of().toHexDigits(hash.getAsLong());
    Attribution attribution = Retelling.attribution(options, null, Map.of("run", runId));
    Instant end =
        options.endedAt() != null
            ? options.endedAt()
            : Micros.toInstant(options.clockMicros().getAsLong());
    held.release(
        new ReadOptions(options.clockMicros(), options.model(), options.tenant(), end),
        sink,
        row ->
            Retelling.recast(
                row, "llmperf-" + runId + "-" + row.requestId(), row.timeMicros(), attribution));
    sink.note(
        "llmperf saves no arrival times, so the requests are placed one after another, ending "
            + (options.endedAt() == null ? "now (--at sets the end)" : "at --at")
            + ". Latencies are real; rates are not.");
    sink.note(
        "llmperf's inter-token latency includes the wait for the first token, so it is neither"
            + " TPOT nor ITL here. It saves no gaps.");
    if (options.model() == null) {
      sink.note("llmperf's responses name no model, so it is unknown. --model names it.");
    }
    close();
  }

  @Override
  public void close() throws IOException {
    hash.reset();
    if (held != null) {
      held.close();
      held = null;
    }
  }
}
