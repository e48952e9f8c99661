package dev.tachline.gateway.otlp;

import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.core.event.Event;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Importer;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.Rejection;
import dev.tachline.gateway.read.imported.CompanionFile;
import dev.tachline.gateway.read.imported.HeldRun;
import dev.tachline.gateway.read.imported.Retelling;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Trace exports as JSON, such as the lines that the Collector's file exporter writes. */
public final class OtlpImporter implements Importer {
  private @Nullable HeldRun held;
  private long ignored;
  private long unnamed;

  /** The Collector may write these to the same file, and its logs can hold prompts. */
  public static Importer otherSignals() {
    return new CompanionFile(
        "export of OTLP metrics or logs",
        "exports of traces",
        keys -> keys.contains("resourceMetrics") || keys.contains("resourceLogs"));
  }

  @Override
  public String name() {
    return "OTLP export";
  }

  @Override
  public boolean recognises(Set<String> keys, boolean whole) {
    return keys.contains("resourceSpans") || keys.contains("resource_spans");
  }

  @Override
  public void read(JsonParser parser, long line, ReadOptions options, EventSink sink)
      throws IOException {
    var export = new TraceExport(options);
    new JsonSpans(export, parser, line).read();
    ignored +=
        export.tell(
            new TraceExport.Taker() {
              @Override
              public void event(Event event, long spanLine) throws IOException {
                take(event, spanLine, options, sink);
              }

              @Override
              public void rejected(Rejection rejection) throws IOException {
                sink.rejected(rejection);
              }
            });
  }

  private void take(Event event, long line, ReadOptions options, EventSink sink)
      throws IOException {
    if (event instanceof Event.Request request) {
      unnamed += Retelling.UNKNOWN_MODEL.equals(request.attribution().model()) ? 1 : 0;
      if (options.endedAt() != null) {
        held = held == null ? new HeldRun() : held;
        held.add(request, line);
        return;
      }
    }
    sink.event(event, line, () -> EventJson.write(event));
  }

  @Override
  public void endRun(ReadOptions options, EventSink sink) throws IOException {
    if (held != null) {
      held.release(options, sink, request -> request);
    }
    if (unnamed > 0) {
      sink.note(
          "Spans that name no model were given the model unknown: "
              + unnamed
              + ". --model names it, as does otlp.services in the configuration.");
    }
    if (ignored > 0) {
      sink.note("Spans that are no generation of their own were left out: " + ignored + ".");
    }
    close();
  }

  @Override
  public void close() throws IOException {
    ignored = 0;
    unnamed = 0;
    if (held != null) {
      held.close();
      held = null;
    }
  }
}
