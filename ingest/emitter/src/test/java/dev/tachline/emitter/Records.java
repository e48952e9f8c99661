package dev.tachline.emitter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.schemas.json.EventJson;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the pipeline's own reader and assembler make of an emitter's output. */
final class Records {
  private Records() {}

  /** Leaves out a last line that is still being written. */
  static List<Event> events(Path file) throws IOException {
    return events(new String(Files.readAllBytes(file), UTF_8));
  }

  static List<Event> events(String lines) {
    return lines
        .substring(0, lines.lastIndexOf('\n') + 1)
        .lines()
        .map(line -> EventJson.parse(line.getBytes(UTF_8)))
        .toList();
  }

  static List<RequestRecord> of(List<Event> events) {
    List<RequestRecord> records = new ArrayList<>();
    BatchAssembler assembler = new BatchAssembler(Policy.DEFAULT, records::add);
    events.forEach(assembler::accept);
    assembler.finish();
    return records;
  }

  static long count(MeterRegistry meters, String name, String... tags) {
    return (long)
        meters.get("tachline.emitter." + name).tags(tags).counters().stream()
            .mapToDouble(Counter::count)
            .sum();
  }
}
