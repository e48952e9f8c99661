package dev.tachline.bench.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * What really happened in one request, by its node's clock. Each chunk is one token.
 *
 * @param status {@code lost} if its end is never sent
 * @param tailMicros from the last chunk to the finish; negative if the clock was set back between
 * @param holed its second batch of chunks is never sent
 */
record Generation(
    String id,
    String model,
    String tenant,
    String node,
    String status,
    long arrivalMicros,
    long ttftMicros,
    List<Long> gapsMicros,
    long tailMicros,
    long inputTokens,
    long cachedTokens,
    long reasoningTokens,
    boolean holed) {
  static final int CHUNKS_PER_EVENT = 8;

  private static final List<String> MODELS = List.of("large", "large", "small", "unpriced");

  /** With {@code setBack}, the node's clock jumps back before the request ends. */
  static Generation draw(String id, long arrivalMicros, boolean setBack, Random random) {
    int fate = setBack ? 0 : random.nextInt(100);
    String status = fate < 88 ? "ok" : fate < 92 ? "error" : fate < 97 ? "cancelled" : "lost";
    boolean lost = status.equals("lost");
    List<Long> gaps = new ArrayList<>();
    for (int left = 1 + random.nextInt(200); left > 0; left--) {
      gaps.add(random.nextInt(400) == 0 ? spread(600_000, random) : spread(25_000, random));
    }
    int input = 1 + random.nextInt(4000);
    return new Generation(
        id,
        MODELS.get(random.nextInt(MODELS.size())),
        "tenant-" + (random.nextBoolean() ? 0 : 1 + random.nextInt(4)),
        "node-" + random.nextInt(3),
        status,
        arrivalMicros,
        spread(300_000, random),
        List.copyOf(gaps),
        lost ? 0 : setBack ? -60_000_000 : random.nextInt(20_000),
        input,
        lost ? 0 : random.nextInt(input),
        lost ? 0 : random.nextInt(gaps.size()),
        fate > 0 && fate < 3 && gaps.size() > 3 * CHUNKS_PER_EVENT);
  }

  int chunks() {
    return gapsMicros.size() + 1;
  }

  long chunkMicros(int index) {
    long micros = arrivalMicros + ttftMicros;
    for (long gap : gapsMicros.subList(0, index)) {
      micros += gap;
    }
    return micros;
  }

  long finishMicros() {
    return chunkMicros(chunks() - 1) + tailMicros;
  }

  long e2eMicros() {
    return finishMicros() - arrivalMicros;
  }

  boolean isSent(int chunk) {
    return !holed || chunk / CHUNKS_PER_EVENT != 1;
  }

  boolean is(String wanted) {
    return status.equals(wanted);
  }

  boolean isSkewed() {
    return tailMicros < 0;
  }

  private static long spread(long medianMicros, Random random) {
    return 1 + (long) (medianMicros * Math.exp(0.5 * random.nextGaussian()));
  }
}
