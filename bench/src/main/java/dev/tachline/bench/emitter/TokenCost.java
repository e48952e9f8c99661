package dev.tachline.bench.emitter;

import dev.tachline.emitter.Generation;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.infra.Blackhole;

/** Each way to record a token. As in a batching engine, every step gives each request one. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Batch.TOKENS)
public class TokenCost {
  @Benchmark
  public void token(Batch batch, CallerHeap heap) {
    heap.begin();
    for (int step = 0; step < Batch.STEPS; step++) {
      for (Generation generation : batch.open) {
        generation.token();
      }
    }
    heap.end();
  }

  @Benchmark
  public void chunk(Batch batch, CallerHeap heap) {
    heap.begin();
    for (int step = 0; step < Batch.STEPS; step++) {
      for (Generation generation : batch.open) {
        generation.chunk(1);
      }
    }
    heap.end();
  }

  /** One reading of the clock serves a whole step. */
  @Benchmark
  public void stampedChunk(Batch batch, CallerHeap heap) {
    heap.begin();
    for (int step = 0; step < Batch.STEPS; step++) {
      long nanos = System.nanoTime();
      for (Generation generation : batch.open) {
        generation.chunk(1, nanos);
      }
    }
    heap.end();
  }

  @Benchmark
  public void clock(CallerHeap heap, Blackhole readings) {
    heap.begin();
    for (int i = 0; i < Batch.TOKENS; i++) {
      readings.consume(System.nanoTime());
    }
    heap.end();
  }
}
