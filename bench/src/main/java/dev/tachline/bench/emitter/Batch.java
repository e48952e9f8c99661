package dev.tachline.bench.emitter;

import static java.util.Objects.requireNonNull;

import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import dev.tachline.emitter.Generation;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A serving thread's open requests, on a real emitter with its default settings. Between one batch
 * and the next it waits, off the clock, so that the emitter gets a million tokens a second. At the
 * tens of millions of a bare loop it would drop timings, and dropping is cheaper than keeping.
 */
@State(Scope.Thread)
// JMH fills in the parameter and calls the set-up.
@SuppressWarnings("NullAway.Init")
public class Batch {
  static final int REQUESTS = 256;
  static final int STEPS = 256;
  static final int TOKENS = REQUESTS * STEPS;

  private static final long NANOS_PER_TOKEN = 1000;

  /** Where the events go. */
  @Param("")
  public String folder;

  final Generation[] open = new Generation[REQUESTS];

  private Path file;
  private Emitter emitter;
  private long batches;
  private long dueNanos;

  @Setup(Level.Trial)
  public void connect() throws IOException {
    file = Files.createTempFile(Path.of(folder), "events", ".jsonl");
    emitter =
        Emitter.to(Destination.file(file)).node("gpu-7").meters(new SimpleMeterRegistry()).build();
    dueNanos = System.nanoTime();
  }

  @Setup(Level.Invocation)
  public void next() throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(dueNanos - System.nanoTime());
    dueNanos = System.nanoTime() + TOKENS * NANOS_PER_TOKEN;
    batches++;
    for (int i = 0; i < REQUESTS; i++) {
      open[i] = emitter.request("llama-70b").tenant("acme").inputTokens(900).start();
    }
  }

  @TearDown(Level.Invocation)
  public void finish() {
    for (Generation generation : open) {
      generation.finish();
    }
  }

  @TearDown(Level.Trial)
  public void check() throws IOException {
    emitter.close();
    Files.writeString(file.resolveSibling(file.getFileName() + ".batches"), Long.toString(batches));
  }

  /** Fails unless every token of every trial reached its file. Apart, so as not to be profiled. */
  static void requireAllRecorded(Path folder) throws IOException {
    for (File events :
        requireNonNull(folder.toFile().listFiles((in, name) -> name.endsWith(".jsonl")))) {
      long batches = Long.parseLong(Files.readString(Path.of(events + ".batches")));
      try (Stream<String> lines = Files.lines(events.toPath())) {
        Recorded.inLines(lines).require(batches * REQUESTS, batches * TOKENS);
      }
    }
  }
}
