package dev.tachline.bench.emitter;

import dev.tachline.emitter.Emitter;
import dev.tachline.emitter.Generation;
import dev.tachline.emitter.Status;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Reports a node's requests in real time, so that the emitter batches as it would in a server. Each
 * gap is drawn by itself, which compresses worse than the shared steps of a real batch.
 */
final class ServingNode {
  static final int TOKENS_IN_REQUEST = 256;

  private static final int OPEN_REQUESTS = 200;

  /** With a request's short first and last events, this makes 32 tokens an event on average. */
  private static final long MEAN_GAP_NANOS = 27_500_000;

  private static final double GAP_SPREAD = 0.3;
  private static final long PREFILL_NANOS = 250_000_000;
  private static final long PACE_MILLIS = 5;

  private record Step(long dueNanos, @Nullable Generation generation, int tokens) {}

  private ServingNode() {}

  /** Takes requests for that long, then lets them finish. Returns how many there were. */
  static long run(Emitter emitter, Duration length) throws InterruptedException {
    SplittableRandom random = new SplittableRandom(1);
    Queue<Step> agenda = new PriorityQueue<>(Comparator.comparingLong(Step::dueNanos));
    long requests = length.toNanos() * OPEN_REQUESTS / (TOKENS_IN_REQUEST * MEAN_GAP_NANOS);
    long startNanos = System.nanoTime();
    for (long i = 0; i < requests; i++) {
      agenda.add(new Step(startNanos + random.nextLong(length.toNanos()), null, 0));
    }
    for (Step step = agenda.poll(); step != null; step = agenda.poll()) {
      while (System.nanoTime() - step.dueNanos() < 0) {
        Thread.sleep(PACE_MILLIS);
      }
      Generation generation = step.generation();
      if (generation == null) {
        agenda.add(
            new Step(step.dueNanos() + PREFILL_NANOS, start(emitter, random, step.dueNanos()), 0));
        continue;
      }
      generation.chunk(1, step.dueNanos());
      if (step.tokens() + 1 == TOKENS_IN_REQUEST) {
        generation.finish(Status.OK, step.dueNanos());
      } else {
        agenda.add(new Step(step.dueNanos() + gapNanos(random), generation, step.tokens() + 1));
      }
    }
    return requests;
  }

  private static Generation start(Emitter emitter, SplittableRandom random, long nanos) {
    return emitter
        .request("llama-70b")
        .tenant("tenant-" + random.nextInt(100))
        .useCase("chat")
        .inputTokens(random.nextInt(100, 4000))
        .start(nanos)
        .stage("queue", Duration.ofNanos(random.nextLong(PREFILL_NANOS / 2)));
  }

  /** Log-normal. */
  private static long gapNanos(SplittableRandom random) {
    return (long)
        (MEAN_GAP_NANOS * Math.exp(GAP_SPREAD * (random.nextGaussian() - GAP_SPREAD / 2)));
  }
}
