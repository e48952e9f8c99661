package dev.tachline.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Tries the mutants that follow from one number, and so the same ones every time. */
final class SeededRun {
  /** In CPU time, so that a busy machine is no hang. An input takes about a millisecond. */
  static final Duration HANG = Duration.ofSeconds(10);

  private final Target target;
  private final Path folder;
  private volatile Started current = new Started(new byte[0], 0);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Started(byte[] input, long cpuNanos) {}

  record Result(long inputs, long accepted) {}

  /** An input that fails is left in {@code folder}. */
  SeededRun(Target target, Path folder) {
    this.target = target;
    this.folder = folder;
  }

  /** Runs at least {@code inputs} mutants, and goes on until it has used {@code cpuTime}. */
  Result run(long seed, int inputs, Duration cpuTime, Duration hang) throws Exception {
    var work = new FutureTask<>(() -> tryAll(new Random(seed), inputs, cpuTime));
    var thread = new Thread(work, "fuzz");
    thread.setDaemon(true);
    thread.start();
    while (true) {
      try {
        return work.get(200, TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        throw failure(e.getCause());
      } catch (TimeoutException stillRunning) {
        if (Trial.THREADS.getThreadCpuTime(thread.getId()) - current.cpuNanos() > hang.toNanos()) {
          var stuck = new AssertionError("It hangs.");
          stuck.setStackTrace(thread.getStackTrace());
          thread.interrupt();
          throw failure(stuck);
        }
      }
    }
  }

  private Result tryAll(Random random, int inputs, Duration cpuTime) throws Exception {
    for (byte[] seed : target.seeds()) {
      assertThat(attempt(seed)).as("a seed is valid").isTrue();
    }
    long tried = 0;
    long accepted = 0;
    for (; tried < inputs || current.cpuNanos() < cpuTime.toNanos(); tried++) {
      accepted += attempt(target.mutant(random)) ? 1 : 0;
    }
    return new Result(tried, accepted);
  }

  private boolean attempt(byte[] input) throws Exception {
    current = new Started(input, Trial.THREADS.getCurrentThreadCpuTime());
    return Trial.run(target, input);
  }

  private AssertionError failure(Throwable cause) throws IOException {
    Path file = Files.createDirectories(folder).resolve("failing-input");
    Files.write(file, current.input());
    return new AssertionError("With the input in " + file + ": " + cause, cause);
  }
}
