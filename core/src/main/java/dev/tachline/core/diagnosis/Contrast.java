package dev.tachline.core.diagnosis;

/**
 * Two means, and how many standard errors the second lies above the first.
 *
 * <p>Neighbours in a queue share their luck, so requests are not independent samples. The error is
 * therefore taken from the means of consecutive blocks (the method of batch means), and is never
 * less than independence would give.
 *
 * @param z on the scale of a standard normal variable; 0 with too few values
 */
record Contrast(double before, double after, double z) {
  static final int BLOCKS = 16;

  private static final int MIN_VALUES = 6;
  private static final int MIN_BLOCK_VALUES = 6;

  /** The values are in the order of time. */
  static Contrast of(double[] before, double[] after) {
    double from = Samples.mean(before);
    double to = Samples.mean(after);
    if (before.length < MIN_VALUES || after.length < MIN_VALUES) {
      return new Contrast(from, to, 0);
    }
    double[] blocksBefore = blockMeans(before);
    double[] blocksAfter = blockMeans(after);
    double varianceBefore = Samples.variance(before);
    double varianceAfter = Samples.variance(after);
    // A small side that happens to be even must not look more certain than the large one allows.
    double pooled =
        (varianceBefore * before.length + varianceAfter * after.length)
            / (before.length + after.length);
    double error =
        Math.max(
            (Samples.variance(blocksBefore) / blocksBefore.length
                    + Samples.variance(blocksAfter) / blocksAfter.length)
                * persistence(blocksBefore),
            pooled / before.length + pooled / after.length);
    double t = (to - from) / Math.sqrt(error + 1e-18);
    // Wallace's approximation of Student's t by a normal variable.
    int freedom = blocksBefore.length + blocksAfter.length - 2;
    return new Contrast(
        from, to, Math.signum(t) * Math.sqrt((freedom - 0.5) * Math.log1p(t * t / freedom)));
  }

  double difference() {
    return after - before;
  }

  double ratio() {
    return after / before;
  }

  /** Near capacity even blocks resemble their neighbours, and count for fewer than they are. */
  private static double persistence(double[] blocks) {
    double correlation = Samples.autocovariance(blocks, 1) / Samples.autocovariance(blocks, 0);
    double beyondChance = correlation - 0.5 / Math.sqrt(blocks.length);
    return beyondChance > 0 ? (1 + beyondChance) / (1 - beyondChance) : 1;
  }

  private static double[] blockMeans(double[] values) {
    int blocks = Math.min(values.length, BLOCKS);
    if (values.length > 2 * BLOCKS) {
      blocks = Math.max(BLOCKS / 2, Math.min(BLOCKS, values.length / MIN_BLOCK_VALUES));
    }
    double[] means = new double[blocks];
    for (int block = 0; block < blocks; block++) {
      means[block] =
          Samples.mean(
              values, block * values.length / blocks, (block + 1) * values.length / blocks);
    }
    return means;
  }
}
