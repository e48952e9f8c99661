package dev.tachline.emitter;

import dev.tachline.core.event.Event;
import dev.tachline.core.request.RequestRecord;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An emitter that writes to a file, and whose timer never fires during a test. */
abstract class FileFixture {
  static final Duration PATIENCE = Duration.ofMinutes(1);
  static final long MILLI = 1_000_000;

  final MeterRegistry meters = new SimpleMeterRegistry();
  final long zero = System.nanoTime() - 5000 * MILLI;
  @TempDir Path folder;
  Emitter emitter;

  @BeforeEach
  void open() {
    emitter = builder().batchInterval(Duration.ofHours(1)).build();
  }

  @AfterEach
  void close() {
    emitter.close();
  }

  EmitterBuilder builder() {
    return Emitter.to(Destination.file(file())).meters(meters).closeTimeout(PATIENCE);
  }

  void reopen(EmitterBuilder builder) {
    emitter.close();
    emitter = builder.build();
  }

  Path file() {
    return folder.resolve("events.jsonl");
  }

  List<Event> flushed() throws IOException {
    Assertions.assertThat(emitter.flush(PATIENCE)).isTrue();
    return Records.events(file());
  }

  RequestRecord onlyRecord() throws IOException {
    List<RequestRecord> records = Records.of(flushed());
    Assertions.assertThat(records).hasSize(1);
    return records.get(0);
  }
}
