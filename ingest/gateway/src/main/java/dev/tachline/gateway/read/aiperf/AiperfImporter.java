package dev.tachline.gateway.read.aiperf;

import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Status;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Importer;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.imported.CompanionFile;
import dev.tachline.gateway.read.imported.HeldRun;
import dev.tachline.gateway.read.imported.Retelling;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lines of AIPerf's {@code profile_export.jsonl}, each of which is one request. */
public final class AiperfImporter implements Importer {
  private static final String FILE = "profile_export.jsonl";

  private @Nullable HeldRun held;
  private long requests;
  private long failed;
  private long warmUps;

  public static Importer summary() {
    return new CompanionFile(
        "AIPerf summary",
        FILE,
        keys ->
            keys.contains("input_config")
                && (keys.contains("records")
                    || keys.contains("request_count")
                    || keys.contains("error_summary")));
  }

  /** It has the same ids and no metrics, so it would displace the real records. */
  public static Importer rawExport() {
    return new CompanionFile(
        "raw AIPerf export",
        FILE,
        keys ->
            keys.containsAll(Set.of("metadata", "payload", "responses"))
                && !keys.contains("metrics"));
  }

  @Override
  public String name() {
    return "AIPerf record";
  }

  @Override
  public boolean recognises(Set<String> keys, boolean whole) {
    return keys.contains("metadata")
        && !keys.contains("type")
        && (keys.contains("metrics") || keys.contains("error") || (!whole && keys.size() == 1));
  }

  @Override
  public void read(JsonParser parser, long line, ReadOptions options, EventSink sink)
      throws IOException {
    var row = new AiperfRecord(parser);
    if (row.isWarmUp()) {
      warmUps++;
      return;
    }
    Event.Request request = row.request(Retelling.attribution(options, null, Map.of()));
    requests++;
    failed += request.outcome().status() == Status.OK ? 0 : 1;
    if (options.endedAt() == null) {
      Retelling.tell(request, line, options, sink);
    } else {
      held = held == null ? new HeldRun() : held;
      held.add(request, line);
    }
  }

  @Override
  public void endRun(ReadOptions options, EventSink sink) throws IOException {
    if (held != null) {
      held.release(options, sink, request -> request);
    }
    if (requests > 0 && options.model() == null) {
      sink.note(
          "AIPerf's records name no model, so it is unknown. --model names it: see model_names in"
              + " profile_export_aiperf.json.");
    }
    if (failed > 0) {
      sink.note(
          "%s of the %s requests failed or were cancelled. Tachline's request rate and tokens include them; AIPerf's do not."
              .formatted(failed, requests));
    }
    if (warmUps > 0) {
      sink.note("Warm-up requests were left out, as in AIPerf's summary: " + warmUps + ".");
    }
    close();
  }

  @Override
  public void close() throws IOException {
    requests = 0;
    failed = 0;
    warmUps = 0;
    if (held != null) {
      held.close();
      held = null;
    }
  }
}
