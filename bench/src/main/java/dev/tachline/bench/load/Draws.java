package dev.tachline.bench.load;

import dev.tachline.core.event.Attribution;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;

/** Every random choice of a workload. */
final class Draws {
  private static final String[] MODELS = {"llama-70b", "llama-8b", "qwen-32b", "mixtral-8x22b"};
  private static final int TABLE_SIZE = 1 << 14;
  private static final int GAPS_PER_STALL = 500;

  private final Workload workload;
  private final SplittableRandom random;
  private final String[] tenants;
  private final String[] nodes = names("node-", Workload.NODES);

  /** Drawn once, since a logarithm for each token would cost more than the pipeline does. */
  private final double[] gapShares;

  private final double[] waitShares;

  Draws(Workload workload) {
    this.workload = workload;
    this.random = new SplittableRandom(workload.seed());
    this.tenants = names("tenant-", workload.tenants());
    this.gapShares = logNormal(0.35, true);
    this.waitShares = logNormal(0.6, false);
  }

  String requestId() {
    long version4 = (random.nextLong() & ~0xf000L) | 0x4000L;
    return new UUID(version4, (random.nextLong() >>> 2) | Long.MIN_VALUE).toString();
  }

  Attribution attribution() {
    int tenant =
        tenants.length == 1 || random.nextBoolean() ? 0 : random.nextInt(1, tenants.length);
    int node = random.nextInt(nodes.length);
    return new Attribution(
        MODELS[node % Workload.MODELS], tenants[tenant], nodes[node], null, Map.of(), null, null);
  }

  long inputTokens() {
    return 1 + (long) (1000 * waitShares[random.nextInt(TABLE_SIZE)]);
  }

  /** One request's own mean gap. */
  double paceMicros() {
    return workload.meanGapMicros() * random.nextDouble(0.8, 1.2);
  }

  long firstTokenMicros(double paceMicros) {
    return 1
        + (long) (paceMicros * Workload.FIRST_TOKEN_GAPS * waitShares[random.nextInt(TABLE_SIZE)]);
  }

  long gapMicros(double paceMicros) {
    return Math.round(paceMicros * gapShares[random.nextInt(TABLE_SIZE)]);
  }

  /** A table whose mean is 1. */
  private double[] logNormal(double sigma, boolean stalls) {
    double[] shares = new double[TABLE_SIZE];
    for (int i = 0; i < shares.length; i++) {
      double stall = stalls && i % GAPS_PER_STALL == 0 ? random.nextDouble(5, 30) : 1;
      shares[i] = stall * StrictMath.exp(sigma * random.nextGaussian());
    }
    double mean = Arrays.stream(shares).sum() / shares.length;
    return Arrays.stream(shares).map(share -> share / mean).toArray();
  }

  private static String[] names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(number -> prefix + number).toArray(String[]::new);
  }
}
