package dev.tachline.gateway.read.guidellm;

import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Importer;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.imported.HeldRun;
import java.io.IOException;
import java.util.Set;

/** GuideLLM's {@code benchmarks.json}. */
public final class GuidellmImporter implements Importer {
  @Override
  public String name() {
    return "GuideLLM report";
  }

  @Override
  public boolean recognises(Set<String> keys, boolean whole) {
    return !keys.contains("type")
        && (keys.contains("benchmarks")
            || (!whole && keys.contains("metadata") && keys.contains("args")));
  }

  @Override
  public void read(JsonParser parser, long line, ReadOptions options, EventSink sink)
      throws IOException {
    try (var held = new HeldRun()) {
      var report = new Report(held, line);
      report.read(parser);
      report.tell(options, sink);
    }
  }
}
